package org.cloister.vault.sync;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/**
 * A sync service's copy of each file, by its path from the synced folder, and what all its clients share.
 *
 * <p>Names are hashes and ciphertext, which no seed fixes. So files are ranked by when they first appeared.
 */
final class Cloud {
    final Map<Path, ByteBuffer> files = new HashMap<>();
    final Random random;
    final Tally tally;

    private final Map<Path, Integer> ranks = new HashMap<>();
    private int copies = 1;

    Cloud(Random random, Tally tally) {
        this.random = random;
        this.tally = tally;
    }

    int rankOf(Path file) {
        return ranks.computeIfAbsent(file, _ -> ranks.size());
    }

    int nextCopyNumber() {
        return ++copies;
    }
}
