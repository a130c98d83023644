package org.cloister.crypto.internal.enclave;

/** The results of an ecall that do not come from the authority, numbered as in {@code util/status.h}. */
final class Status {
    static final int OK = 0;
    static final int MALFORMED = 1;
    static final int NOT_AUTHENTIC = 2;
    static final int UNKNOWN_KEY = 3;
    static final int MISSING_OBJECT = 4;
    static final int OUT_OF_MEMORY = 6;
    static final int PLATFORM_FAILED = 7;
    static final int UNSUPPORTED = 8;

    private Status() {}

    /** For a status that the caller has no answer to. */
    static RuntimeException unexpected(int status) {
        return switch (status) {
            case MALFORMED -> new IllegalArgumentException("an argument is malformed or too large for the engine");
            case UNKNOWN_KEY -> new IllegalStateException("the key is closed");
            case OUT_OF_MEMORY -> new EnclaveFailure("the engine is out of memory, or holds too many open keys");
            case PLATFORM_FAILED -> new EnclaveFailure("the machine gave the engine no randomness or sealing key");
            case UNSUPPORTED -> new EnclaveFailure("this enclave is too old for the operation");
            default -> new EnclaveFailure("the engine failed with status " + status);
        };
    }
}
