package org.cloister.vault.internal.protect;

import java.nio.ByteBuffer;
import org.cloister.crypto.internal.record.Id;

/** The positions in a hash tree that start with the same so many hexadecimal digits. */
record Span(int depth, long digits) {
    static final Span ALL = new Span(0, 0);
    static final int FANOUT = 16;
    static final int MAX_DEPTH = 15;

    private static final int DIGIT_BITS = 4;

    /** A longer span: this one, followed by the start of a hash. */
    Span extend(Id hash, int toDepth) {
        int bits = (toDepth - depth) * DIGIT_BITS;
        return new Span(toDepth, digits << bits | ByteBuffer.wrap(hash.bytes()).getLong() >>> (Long.SIZE - bits));
    }

    Span child(int digit) {
        return new Span(depth + 1, digits << DIGIT_BITS | digit);
    }

    /** Which child leads towards a deeper span. */
    int digitOf(Span deeper) {
        return (int) (deeper.cutTo(depth + 1) % FANOUT);
    }

    boolean overlaps(Span other) {
        int shared = Math.min(depth, other.depth);
        return cutTo(shared) == other.cutTo(shared);
    }

    byte[] bytes() {
        return ByteBuffer.allocate(1 + Long.BYTES)
                .put((byte) depth)
                .putLong(digits)
                .array();
    }

    private long cutTo(int length) {
        return digits >>> ((depth - length) * DIGIT_BITS);
    }
}
