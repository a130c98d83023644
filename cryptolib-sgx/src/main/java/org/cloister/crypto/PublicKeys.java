package org.cloister.crypto;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The public side of a {@link Key}: an X25519 key to seal to, then an Ed25519 key to verify with. */
public final class PublicKeys {
    public static final int BYTES = 64;

    private final byte[] bytes;

    public PublicKeys(byte[] bytes) {
        if (bytes.length != BYTES) {
            throw new IllegalArgumentException("public keys are " + BYTES + " bytes, not " + bytes.length);
        }
        this.bytes = bytes.clone();
    }

    public byte[] sealingKey() {
        return Arrays.copyOfRange(bytes, 0, BYTES / 2);
    }

    public byte[] signingKey() {
        return Arrays.copyOfRange(bytes, BYTES / 2, BYTES);
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PublicKeys keys && Arrays.equals(bytes, keys.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }
}
