package org.cloister.crypto.internal.jvm;

import java.util.Arrays;

/** Takes over an array, and wipes it when closed. */
final class Secret implements AutoCloseable {
    private final byte[] bytes;

    Secret(byte[] bytes) {
        this.bytes = bytes;
    }

    /** The array itself, not a copy. */
    byte[] bytes() {
        return bytes;
    }

    @Override
    public void close() {
        Arrays.fill(bytes, (byte) 0);
    }
}
