package org.cloister.crypto.internal.enclave;

import java.util.List;
import java.util.Optional;

/** Lets a test outside this package read an enclave's reply. */
public final class Replies {
    private Replies() {}

    /** Empty if the reply is taken for the failure of its enclave. */
    public static Optional<List<byte[]>> valuesOf(byte[] reply) {
        try {
            return Optional.of(Reply.parse(reply.length, reply).values());
        } catch (EnclaveFailure _) {
            return Optional.empty();
        }
    }
}
