package org.cloister.vault.internal.protect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.tpm.TpmTools;

/**
 * A vault's counter in a TPM 2.0. It has no password: whoever may use the TPM can raise it, and nobody can lower it. One
 * that is removed and made again starts above all that it has been.
 */
public final class TpmCounter {
    /** The NV indices that the TCG's registry of handles leaves to a TPM's owner. */
    private static final int FIRST_INDEX = 0x0180_0000;

    private static final int INDICES = 0x40_0000;
    private static final int NEVER_WRITTEN = 0x14A;
    private static final int DEFINED_ALREADY = 0x14C;

    /** How {@code tpm2_nvreadpublic} shows {@code TPM_NT_COUNTER}. */
    private static final Pattern COUNTER = Pattern.compile("\\bnt=0x1\\b");

    private final TpmTools tpm;
    private final String index;

    /** Checks the form of the TPM's name, and reaches for nothing yet. */
    public TpmCounter(String tcti, Id vault) throws CloisterException {
        this.tpm = TpmTools.at(tcti);
        this.index = "0x"
                + Integer.toHexString(FIRST_INDEX
                        + Math.floorMod(ByteBuffer.wrap(vault.bytes()).getInt(), INDICES));
    }

    public String tcti() {
        return tpm.tcti();
    }

    public boolean exists() throws IOException {
        return read().isPresent();
    }

    /** Empty if the TPM has no such counter. An index of another type is none: it can be set to any value. */
    OptionalLong read() throws IOException {
        try {
            byte[] value = tpm.run("nvread", index, "-s8");
            String description = new String(tpm.run("nvreadpublic", index), UTF_8);
            return value.length == Long.BYTES && COUNTER.matcher(description).find()
                    ? OptionalLong.of(Longs.fromByteArray(value))
                    : OptionalLong.empty();
        } catch (TpmTools.Refusal e) {
            if (e.responseCode() == TpmTools.Refusal.NO_SUCH_HANDLE || e.responseCode() == NEVER_WRITTEN) {
                return OptionalLong.empty();
            }
            throw e;
        }
    }

    /** Makes the counter if it is not there, and returns its value. */
    long create() throws IOException {
        OptionalLong value = read();
        if (value.isEmpty()) {
            try {
                tpm.run("nvdefine", index, "-Co", "-s8", "-ant=counter|authread|authwrite|no_da");
            } catch (TpmTools.Refusal e) {
                if (e.responseCode() != DEFINED_ALREADY) {
                    throw e;
                }
            }
            increment();
            value = read();
        }
        return value.orElseThrow(() -> new IOException("The TPM at " + tcti() + " did not keep its new counter."));
    }

    void increment() throws IOException {
        tpm.run("nvincrement", index);
    }
}
