package org.cloister.crypto.internal.enclave;

import org.cloister.crypto.EngineFailure;

/**
 * The machinery around the core failed: a library, the processor or the SGX run-time. What the core itself refuses is a
 * {@link Status}. The message is a clause that names the cause and the next step. The bridge throws this too.
 */
final class EnclaveFailure extends EngineFailure {
    private static final long serialVersionUID = 1L;

    EnclaveFailure(String message) {
        super(message);
    }
}
