package org.cloister.crypto.internal.enclave;

import java.nio.ByteBuffer;

/** The operations of the general call, numbered as in {@code docs/enclave.md}. */
enum Operation {
    DESCRIBE(1),
    GENERATE(2),
    IMPORT(3),
    RELEASE(4),
    DERIVE(5),
    COMMIT(6),
    PUBLIC_KEYS(7),
    SIGN(8),
    WRAP(9),
    UNWRAP(10),
    ENCRYPT(11),
    DECRYPT(12),
    SEAL(13),
    UNSEAL(14),
    OPEN_BROADCAST(15),
    HYBRID(16),
    SEAL_TO_TERMS(17),
    UNSEAL_WITH_TERMS(18),
    TRIAL_EPOCH(22),
    TRIAL_KEY(23),
    PAIR(24),
    SET_UP(32),
    APPLY(33),
    ATTEST(34),
    REQUEST_AUTHORITY(35),
    HAND_OVER(36),
    TAKE_OVER(37),
    BACK_UP(38),
    RESTORE(39),
    ISSUE_TO_MACHINE(44);

    private static final byte VERSION = 1;

    private final byte number;

    Operation(int number) {
        this.number = (byte) number;
    }

    /** The room that its reply is offered. Only what holds many terms needs more than the least. */
    int replyBytes() {
        return switch (this) {
            case SEAL_TO_TERMS -> 80 * 1024;
            case TRIAL_KEY, ISSUE_TO_MACHINE -> 96 * 1024;
            default -> 4096;
        };
    }

    /** The request for this operation. It holds a copy of each argument, so the caller wipes it. */
    byte[] request(byte[]... arguments) {
        int size = 2;
        for (byte[] argument : arguments) {
            size = Math.addExact(size + Integer.BYTES, argument.length);
        }
        ByteBuffer request = ByteBuffer.allocate(size).put(VERSION).put(number);
        for (byte[] argument : arguments) {
            request.putInt(argument.length).put(argument);
        }
        return request.array();
    }

    static byte[] u64(long value) {
        return ByteBuffer.allocate(Long.BYTES).putLong(value).array();
    }
}
