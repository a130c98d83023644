package org.cloister.vault.internal.usecase;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.machine.AttestationKey;
import org.cloister.team.internal.model.machine.Machine;
import org.cloister.team.internal.model.machine.Pcrs;
import org.cloister.team.internal.model.machine.Selection;
import org.cloister.team.internal.model.machine.TpmQuote;
import org.cloister.vault.internal.tpm.SoftwareTpm;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the verifier to what a real TPM stack makes, and to all else that its attestation key will sign. */
class TpmQuoteTest {
    private static final String KEY = "-c0x81010C10";
    private static final byte[] DATA = Id.hash(new byte[1]).bytes();
    private static final String QUALIFIED = "-q" + HexFormat.of().formatHex(DATA);

    @TempDir
    Path folder;

    private SoftwareTpm chip;
    private Tpm tpm;
    private Machine machine;

    @BeforeEach
    void start() throws IOException {
        chip = SoftwareTpm.start(folder.resolve("tpm"));
        tpm = Tpm.at(chip.tcti());
        assertRefused(NO_ACCESS, tpm::key).contains("cloister node init");
        chip.extend(7, 1);
        machine = tpm.describe(Selection.parse("7"));
    }

    @AfterEach
    void stop() {
        if (chip != null) {
            chip.close();
        }
    }

    @Test
    void aQuoteProvesWhatWasMeasured() throws IOException {
        byte[] extended = new byte[64];
        Arrays.fill(extended, 32, 64, (byte) 1);
        Pcrs proved = tpm.quote(new Selection(0xFFFFFF), DATA).verify(machine.key(), DATA);

        assertThat(machine.pcrs()).isEqualTo(Pcrs.parse(List.of("7=" + Id.hash(extended))));
        assertThat(proved.includes(machine.pcrs())).isTrue();
        assertThat(proved.each()).hasSize(24);
        assertThat(tpm.describe(Selection.parse("7"))).isEqualTo(machine);
        assertThat(new String(chip.tools().run("readpublic", KEY), US_ASCII)).contains("name: " + machine.key());
        assertThat(chip.tools().run("getcap", "handles-transient")).isEmpty();
    }

    @Test
    void noByteOfAQuoteCanChange() throws IOException {
        TpmQuote quote = tpm.quote(machine.pcrs().selection(), DATA);
        for (int at = 0; at <= quote.attest().length; at++) {
            refusalOf(new TpmQuote(altered(quote.attest(), at), quote.signature(), machine.pcrs()));
        }
        for (int at = 0; at <= quote.signature().length; at++) {
            refusalOf(new TpmQuote(quote.attest(), altered(quote.signature(), at), machine.pcrs()));
            if (at < quote.signature().length) {
                refusalOf(new TpmQuote(quote.attest(), Arrays.copyOf(quote.signature(), at), machine.pcrs()));
            }
        }
    }

    @Test
    void aResettableRegisterCannotPassForAnother() throws IOException {
        chip.extend(16, 1);
        TpmQuote quote = tpm.quote(Selection.parse("16"), DATA);

        assertThat(quote.allegedPcrs().digest()).isEqualTo(machine.pcrs().digest());
        assertThat(refusalOf(new TpmQuote(quote.attest(), quote.signature(), machine.pcrs())))
                .contains("other PCRs");
        assertThat(quote.allegedPcrs().proveNothing()).isTrue();
        assertThat(machine.pcrs().proveNothing()).isFalse();
    }

    @Test
    void nothingElseThatTheKeySignsIsAQuote() throws IOException {
        String attest = folder.resolve("attest").toString();
        String signature = folder.resolve("signature").toString();
        chip.tools().run("gettime", KEY, QUALIFIED, "--attestation=" + attest, "-o" + signature);
        assertThat(refusalOf(written())).contains("something other than PCRs");

        for (String banks : List.of("sha1:7", "sha256:7+sha1:7")) {
            chip.tools().run("quote", KEY, QUALIFIED, "-l" + banks, "-m" + attest, "-s" + signature);
            assertThat(refusalOf(written())).contains("SHA-256 bank alone");
        }

        byte[] outsiders = altered(tpm.quote(machine.pcrs().selection(), DATA).attest(), 0);
        Files.write(Path.of(attest), outsiders);
        chip.tools().run("sign", KEY, "-gsha256", "-o" + signature, attest);
        assertThat(refusalOf(written())).contains("no TPM made it");
    }

    @Test
    void onlyARestrictedSigningKeyThatCannotLeaveIsAnAttestationKey() {
        byte[] area = machine.key().bytes();
        for (int bit : new int[] {1, 4, 5, 16, 17, 18}) {
            byte[] other = area.clone();
            other[9 - bit / 8] ^= (byte) (1 << bit % 8);
            assertRefused(INVALID_INPUT, () -> AttestationKey.parse(other))
                    .contains(bit < 16 ? "outside its TPM" : "not a restricted signing key");
        }
        for (int at = 0; at <= area.length; at++) {
            byte[] other = altered(area, at);
            if (at < 6 || at > 9) {
                assertRefused(INVALID_INPUT, () -> AttestationKey.parse(other));
            }
        }
    }

    /** With one bit flipped; at the end, with one byte more. */
    private static byte[] altered(byte[] bytes, int at) {
        byte[] other = Arrays.copyOf(bytes, Math.max(bytes.length, at + 1));
        other[at] ^= 1;
        return other;
    }

    private TpmQuote written() throws IOException {
        return new TpmQuote(
                Files.readAllBytes(folder.resolve("attest")),
                Files.readAllBytes(folder.resolve("signature")),
                machine.pcrs());
    }

    private String refusalOf(TpmQuote quote) {
        return assertRefused(NO_ACCESS, () -> quote.verify(machine.key(), DATA)).actual();
    }
}
