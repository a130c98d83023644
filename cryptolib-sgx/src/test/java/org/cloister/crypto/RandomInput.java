package org.cloister.crypto;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Seeded input for the engines' tests. */
public final class RandomInput {
    private final Random random;

    public RandomInput(long seed) {
        this.random = new Random(seed);
    }

    public byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    public Context context() {
        byte[][] parts = new byte[random.nextInt(4)][];
        Arrays.setAll(parts, i -> bytes(random.nextInt(300)));
        return Context.of("test-" + random.nextLong(Long.MAX_VALUE), parts);
    }

    /** The input with a bit flipped in each byte in turn, cut to each shorter length, and extended. */
    public List<byte[]> damage(byte[] intact) {
        List<byte[]> damaged = new ArrayList<>();
        for (int i = 0; i < intact.length; i++) {
            damaged.add(flip(intact, i));
            damaged.add(Arrays.copyOf(intact, i));
        }
        damaged.add(Arrays.copyOf(intact, intact.length + 1));
        damaged.add(Arrays.copyOf(intact, 1 << 20));
        return damaged;
    }

    public byte[] flip(byte[] intact, int index) {
        byte[] flipped = intact.clone();
        flipped[index] ^= (byte) (1 << random.nextInt(Byte.SIZE));
        return flipped;
    }
}
