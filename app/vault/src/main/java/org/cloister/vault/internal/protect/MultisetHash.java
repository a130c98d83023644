package org.cloister.vault.internal.protect;

import java.nio.ByteBuffer;
import java.util.Collection;
import org.cloister.crypto.internal.record.Id;

/**
 * MSet-XOR (Clarke et al., 2003): the XOR of a keyed hash of each element, and their number. The hash of a union follows
 * from those of its parts, so one element changes without the others being read.
 *
 * <p>Whoever sees a few hundred of these values can combine them into a collision, so none is ever stored in clear. It
 * tells sets apart, not repetitions: no two elements may be equal.
 */
record MultisetHash(Id xor, long count) {
    static final MultisetHash EMPTY = new MultisetHash(Id.of(new byte[Id.BYTES]), 0);

    static MultisetHash union(Collection<MultisetHash> parts) {
        return parts.stream().reduce(EMPTY, MultisetHash::plus);
    }

    MultisetHash plus(MultisetHash other) {
        return combine(other, count + other.count);
    }

    /** Takes out a part of this set. */
    MultisetHash minus(MultisetHash part) {
        return combine(part, count - part.count);
    }

    static MultisetHash read(ByteBuffer in) {
        return new MultisetHash(Id.read(in), in.getLong());
    }

    byte[] bytes() {
        return ByteBuffer.allocate(Id.BYTES + Long.BYTES)
                .put(xor.bytes())
                .putLong(count)
                .array();
    }

    private MultisetHash combine(MultisetHash other, long total) {
        byte[] bits = xor.bytes();
        byte[] others = other.xor.bytes();
        for (int i = 0; i < bits.length; i++) {
            bits[i] ^= others[i];
        }
        return new MultisetHash(Id.of(bits), total);
    }

    @Override
    public String toString() {
        return "a hash of " + count + " elements";
    }
}
