package org.cloister.crypto.fuzz;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Damages seeds blindly, and in the same way each time. */
final class Mutator {
    private static final int MOST_EDITS = 3;
    private static final int LONGEST_PIECE = 64;

    /** What lengths and counts go wrong at. */
    private static final byte[] EDGES = {0, 1, 0x7f, (byte) 0x80, (byte) 0xff};

    private final Random random;
    private final List<byte[]> seeds;

    Mutator(long seed, List<byte[]> seeds) {
        this.random = new Random(seed);
        this.seeds = seeds;
    }

    byte[] next() {
        byte[] input = anySeed();
        for (int left = 1 + random.nextInt(MOST_EDITS); left > 0 && input.length > 0; left--) {
            input = edit(input, random.nextInt(input.length));
        }
        return input;
    }

    private byte[] edit(byte[] input, int at) {
        return switch (random.nextInt(7)) {
            case 0 -> splice(input, at, 1, (byte) (input[at] ^ (1 << random.nextInt(Byte.SIZE))));
            case 1 -> splice(input, at, 1, (byte) random.nextInt());
            case 2 -> splice(input, at, 1, EDGES[random.nextInt(EDGES.length)]);
            case 3 -> splice(input, at, pieceLength());
            case 4 -> splice(input, at, 0, pieceOf(input));
            case 5 -> splice(input, at, pieceLength(), pieceOf(anySeed()));
            default -> Arrays.copyOf(input, at);
        };
    }

    private byte[] anySeed() {
        return seeds.get(random.nextInt(seeds.size()));
    }

    private int pieceLength() {
        return 1 + random.nextInt(1 + random.nextInt(LONGEST_PIECE));
    }

    private byte[] pieceOf(byte[] source) {
        int from = random.nextInt(source.length + 1);
        return Arrays.copyOfRange(source, from, Math.min(source.length, from + pieceLength()));
    }

    private static byte[] splice(byte[] input, int at, int removed, byte... inserted) {
        int rest = Math.max(0, input.length - at - removed);
        return ByteBuffer.allocate(at + inserted.length + rest)
                .put(input, 0, at)
                .put(inserted)
                .put(input, input.length - rest, rest)
                .array();
    }
}
