package org.cloister.team.internal.dcap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.TcbStatus;

/** The patch level that a platform or a quoting enclave has reached, of those that Intel lists from the newest down. */
record TcbLevel(TcbStatus status, List<String> advisories) {
    static TcbLevel of(Platform platform, Json tcbInfo) throws CloisterException {
        requireKind(tcbInfo, "SGX", 3);
        if (tcbInfo.number("tcbType") != 0
                || !Arrays.equals(platform.fmspc(), tcbInfo.hex("fmspc"))
                || !Arrays.equals(platform.pceId(), tcbInfo.hex("pceId"))) {
            throw Distrust.unfitCollateral("it is for another model of platform");
        }
        for (Json level : tcbInfo.objects("tcbLevels")) {
            if (reaches(platform.versions(), versionsIn(level.object("tcb")))) {
                return read(level);
            }
        }
        throw Distrust.ofQuote("its platform is older than any that Intel still rates");
    }

    static TcbLevel of(Report quoter, Json identity) throws CloisterException {
        requireKind(identity, "QE", 2);
        if (!Arrays.equals(quoter.signer(), identity.hex("mrsigner"))
                || quoter.product() != identity.number("isvprodid")
                || !matches(quoter.attributes(), identity, "attributes")
                || !matches(quoter.miscSelect(), identity, "miscselect")) {
            throw Distrust.ofQuote("it was not made by Intel's quoting enclave");
        }
        for (Json level : identity.objects("tcbLevels")) {
            if (quoter.securityVersion() >= level.object("tcb").number("isvsvn")) {
                return read(level);
            }
        }
        throw Distrust.ofQuote("its quoting enclave is older than any that Intel still rates");
    }

    private static void requireKind(Json document, String id, int version) throws CloisterException {
        if (document.number("version") != version || !document.text("id").equals(id)) {
            throw Distrust.unfitCollateral("Cloister reads version " + version + " of its " + id + " document");
        }
    }

    private static List<Integer> versionsIn(Json tcb) throws CloisterException {
        List<Integer> versions = new ArrayList<>();
        for (Json component : tcb.objects("sgxtcbcomponents")) {
            versions.add(component.number("svn"));
        }
        versions.add(tcb.number("pcesvn"));
        return versions;
    }

    private static boolean reaches(List<Integer> versions, List<Integer> least) {
        return versions.size() == least.size()
                && IntStream.range(0, least.size()).allMatch(i -> versions.get(i) >= least.get(i));
    }

    private static boolean matches(byte[] actual, Json identity, String name) throws CloisterException {
        byte[] mask = identity.hex(name + "Mask");
        byte[] expected = identity.hex(name);
        return mask.length == actual.length
                && expected.length == actual.length
                && IntStream.range(0, actual.length).allMatch(i -> (actual[i] & mask[i]) == expected[i]);
    }

    private static TcbLevel read(Json level) throws CloisterException {
        String name = level.text("tcbStatus");
        TcbStatus status = TcbStatus.named(name)
                .orElseThrow(() -> CloisterException.unsupported(
                        "Intel rates this platform " + name + ", which this release does not know. Update Cloister."));
        return new TcbLevel(status, level.has("advisoryIDs") ? level.texts("advisoryIDs") : List.of());
    }
}
