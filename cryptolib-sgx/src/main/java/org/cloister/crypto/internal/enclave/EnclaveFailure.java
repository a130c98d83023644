package org.cloister.crypto.internal.enclave;

import org.cloister.crypto.EngineFailure;

/**
 * The machinery around the core failed: a library, the processor or the SGX run-time. What the core itself refuses is a
 * {@link Status}. The bridge throws this too.
 */
final class EnclaveFailure extends EngineFailure {
    private static final long serialVersionUID = 1L;

    private final String clause;

    /** The clause names the cause and the next step. */
    EnclaveFailure(String clause) {
        super("The engine has failed: " + clause + ".");
        this.clause = clause;
    }

    String clause() {
        return clause;
    }
}
