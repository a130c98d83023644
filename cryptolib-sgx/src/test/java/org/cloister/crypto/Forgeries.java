package org.cloister.crypto;

import java.util.Arrays;

/** Records that this release would never write. */
public final class Forgeries {
    public static final int VERSION_AT = 4;
    public static final int KIND_AT = 5;

    private static final int SIGNATURE_BYTES = 64;

    private Forgeries() {}

    /** A signed record with one byte set to another value, signed again by its signer. */
    public static byte[] resigned(byte[] record, int at, int value, Engine engine, Key signer) {
        byte[] body = Arrays.copyOf(record, record.length - SIGNATURE_BYTES);
        body[at] = (byte) value;
        byte[] forged = Arrays.copyOf(body, record.length);
        System.arraycopy(engine.sign(signer, body), 0, forged, body.length, SIGNATURE_BYTES);
        return forged;
    }

    public static byte[] flipped(byte[] bytes, int at) {
        byte[] copy = bytes.clone();
        copy[at] ^= 1;
        return copy;
    }
}
