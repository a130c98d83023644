package org.cloister.vault.internal.usecase;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.machine.AttestationKey;
import org.cloister.team.internal.model.machine.Machine;
import org.cloister.team.internal.model.machine.Pcrs;
import org.cloister.team.internal.model.machine.Quoter;
import org.cloister.team.internal.model.machine.Selection;
import org.cloister.team.internal.model.machine.TpmQuote;
import org.cloister.vault.internal.disk.RuntimeFolder;
import org.cloister.vault.internal.disk.Temporary;
import org.cloister.vault.internal.tpm.TpmTools;

/** This machine's TPM 2.0, with an attestation key at a persistent handle. The tools' files hold nothing secret. */
public final class Tpm implements Quoter {
    private static final String HANDLE = "0x81010C10";
    private static final String KEY_ATTRIBUTES =
            "fixedtpm|fixedparent|sensitivedataorigin|userwithauth|noda|restricted|sign";

    private final TpmTools tools;

    private Tpm(TpmTools tools) {
        this.tools = tools;
    }

    /** The TPM that a TCTI names, such as {@code device:/dev/tpmrm0}. Nothing reaches for it yet. */
    public static Tpm at(String tcti) throws CloisterException {
        return new Tpm(TpmTools.at(tcti));
    }

    /** Makes the attestation key unless it is there, and reads these registers. */
    public Machine describe(Selection selection) throws IOException {
        if (findKey().isEmpty()) {
            createKey();
        }
        return new Machine(
                key(), pcrs(selection, tools.run("pcrread", "--quiet", "sha256:" + selection, "--output=/dev/stdout")));
    }

    @Override
    public AttestationKey key() throws IOException {
        return findKey()
                .orElseThrow(() -> CloisterException.noAccess("The TPM at " + tools.tcti() + " has no attestation key."
                        + " Run `cloister node init`, and have the team's auditor certify it."));
    }

    @Override
    public TpmQuote quote(Selection selection, byte[] qualifyingData) throws IOException {
        try (Temporary scratch = new Temporary(RuntimeFolder.get())) {
            Path folder = Files.createDirectory(scratch.path());
            Path attest = folder.resolve("attest");
            Path signature = folder.resolve("signature");
            Path values = folder.resolve("values");
            tools.run(
                    "quote",
                    "--quiet",
                    "--key-context=" + HANDLE,
                    "--hash-algorithm=sha256",
                    "--pcr-list=sha256:" + selection,
                    "--qualification=" + HexFormat.of().formatHex(qualifyingData),
                    "--message=" + attest,
                    "--signature=" + signature,
                    "--pcr=" + values,
                    "--pcrs_format=values");
            return new TpmQuote(
                    Files.readAllBytes(attest),
                    Files.readAllBytes(signature),
                    pcrs(selection, Files.readAllBytes(values)));
        }
    }

    private Optional<AttestationKey> findKey() throws IOException {
        try {
            return Optional.of(AttestationKey.parse(
                    tools.run("readpublic", "--quiet", "--object-context=" + HANDLE, "--output=/dev/stdout")));
        } catch (TpmTools.Refusal e) {
            if (e.responseCode() == TpmTools.Refusal.NO_SUCH_HANDLE) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Without a resource manager the tools leave objects loaded, and a TPM has room for about three. */
    private void createKey() throws IOException {
        List<String> others = loadedObjects();
        try (Temporary context = new Temporary(RuntimeFolder.get())) {
            tools.run(
                    "createprimary",
                    "--quiet",
                    "--hierarchy=e",
                    "--hash-algorithm=sha256",
                    "--key-algorithm=ecc256:ecdsa-sha256:null",
                    "--attributes=" + KEY_ATTRIBUTES,
                    "--key-context=" + context.path());
            tools.run("evictcontrol", "--hierarchy=o", "--object-context=" + context.path(), HANDLE);
        } finally {
            for (String handle : loadedObjects()) {
                if (!others.contains(handle)) {
                    tools.run("flushcontext", handle);
                }
            }
        }
    }

    private List<String> loadedObjects() throws IOException {
        return new String(tools.run("getcap", "handles-transient"), US_ASCII)
                .lines()
                .map(line -> line.replace("-", "").strip())
                .toList();
    }

    private Pcrs pcrs(Selection selection, byte[] values) throws CloisterException {
        return Pcrs.of(selection, values)
                .orElseThrow(() -> CloisterException.unsupported("The TPM at " + tools.tcti() + " lacks the PCRs "
                        + selection + " in its SHA-256 bank. Turn that bank on in the machine's firmware."));
    }
}
