package org.cloister.team.internal.model.machine;

import java.io.IOException;

/** Whatever quotes a machine's PCRs: its TPM, or a benchmark's stand-in. */
public interface Quoter {
    AttestationKey key() throws IOException;

    /** Signs the selected registers, together with 32 bytes of the caller's. A real TPM takes most of a second. */
    TpmQuote quote(Selection selection, byte[] qualifyingData) throws IOException;
}
