package org.cloister.vault.internal.password;

import java.security.SecureRandom;
import java.util.Arrays;

/** A secret that has to pass through the host's memory. Closing wipes it; search for {@code expose} to find its uses. */
public final class SecretBytes implements AutoCloseable {
    private final byte[] bytes;

    /** Takes the array over. */
    public SecretBytes(byte[] bytes) {
        this.bytes = bytes;
    }

    public static SecretBytes random(int length) {
        byte[] bytes = new byte[length];
        new SecureRandom().nextBytes(bytes);
        return new SecretBytes(bytes);
    }

    /** The bytes themselves, not a copy. */
    public byte[] expose() {
        return bytes;
    }

    @Override
    public void close() {
        Arrays.fill(bytes, (byte) 0);
    }
}
