package org.cloister.vault.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;

/**
 * Four replicas of a real vault and team, a sync service at its worst, and a removed member who forges records.
 *
 * <p>{@code -Dsync.seeds} and {@code -Dsync.first} choose the runs. A seed fixes the schedule, not the keys: where the
 * product chooses by a hash, two runs of one seed can differ, so a failure prints its whole story.
 */
class SyncSimulationTest {
    private static final int QUICK_SET = 40;
    private static final int SEEDS = Integer.getInteger("sync.seeds", QUICK_SET);
    private static final long FIRST = Long.getLong("sync.first", 0);
    private static final int THREADS = Integer.getInteger("sync.threads", 2);

    @Test
    void replicasConvergeAndTheRemovedStayOut(@TempDir(factory = InMemory.class) Path root) throws Exception {
        Tally tally = new Tally();
        AtomicLong next = new AtomicLong(FIRST);
        List<AssertionError> failures = new CopyOnWriteArrayList<>();
        Callable<Void> worker = () -> {
            try (Office office = new Office(Files.createTempDirectory(root, "office"))) {
                for (long seed = next.getAndIncrement(); seed < FIRST + SEEDS; seed = next.getAndIncrement()) {
                    if (seed % 100 == 0) {
                        System.out.println("At seed " + seed);
                    }
                    try {
                        new Simulation(office, seed, tally).run();
                    } catch (AssertionError e) {
                        failures.add(e);
                        e.printStackTrace(System.out);
                    }
                }
            }
            return null;
        };
        try (ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
            for (Future<Void> done : threads.invokeAll(Collections.nCopies(THREADS, worker))) {
                done.get();
            }
        }
        System.out.println(SEEDS + " seeds from " + FIRST + ", " + failures.size() + " failed: " + tally.counts());

        if (!failures.isEmpty()) {
            throw failures.getFirst();
        }
        if (SEEDS >= QUICK_SET) {
            assertThat(tally.counts()).containsOnlyKeys(Tally.Situation.values());
        }
    }

    /** Syncing to a disk would take most of the time. */
    static final class InMemory implements TempDirFactory {
        @Override
        public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext extension)
                throws IOException {
            Path memory = Path.of("/dev/shm");
            return Files.isWritable(memory)
                    ? Files.createTempDirectory(memory, "cloister")
                    : Files.createTempDirectory("cloister");
        }
    }
}
