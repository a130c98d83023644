package org.cloister.vault.internal.protect;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.OptionalLong;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.tpm.TpmTools;

/**
 * A vault's counter in a TPM 2.0. It has no password: whoever may use the TPM can raise it, and nobody can lower it. One
 * that is removed and made again starts above all that it has been.
 */
public final class TpmCounter {
    /** The NV indices that are left to a TPM's owner. */
    private static final int FIRST_INDEX = 0x0100_0000;

    private static final int INDICES = 0x40_0000;
    private static final int NEVER_WRITTEN = 0x14A;
    private static final int DEFINED_ALREADY = 0x14C;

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

    /** Empty if the TPM has no such counter. */
    OptionalLong read() throws IOException {
        try {
            return OptionalLong.of(Longs.fromByteArray(tpm.run("nvread", index, "-s8")));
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
