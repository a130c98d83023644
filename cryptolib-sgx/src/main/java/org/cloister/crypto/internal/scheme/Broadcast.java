package org.cloister.crypto.internal.scheme;

/**
 * The public input to one member's broadcast decryption. The arrays are not copied.
 *
 * @param header C1 and C2
 * @param others H(u) of each other member of the set, {@value #SCALAR_BYTES} bytes each, big-endian
 * @param powers as many of the team's public powers as there are others, {@value #POWER_BYTES} bytes each
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy for nothing.
public record Broadcast(byte[] header, byte[] others, byte[] powers) {
    public static final int HEADER_BYTES = 144;
    public static final int SCALAR_BYTES = 32;
    public static final int POWER_BYTES = 96;
    /** The largest set. */
    public static final int MAX_MEMBERS = 4000;
}
