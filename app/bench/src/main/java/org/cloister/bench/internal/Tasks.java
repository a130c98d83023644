package org.cloister.bench.internal;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs work side by side. */
public final class Tasks {
    private Tasks() {}

    /** Returns at once if the time is not positive. */
    public static void sleep(Duration time) throws InterruptedIOException {
        try {
            Thread.sleep(time);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    /** Gives each a thread, and returns when all have ended. The first failure interrupts the others, and is thrown. */
    public static void together(List<Stopwatch.Work> tasks) throws IOException {
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            try {
                CompletionService<Boolean> ended = new ExecutorCompletionService<>(threads);
                for (Stopwatch.Work task : tasks) {
                    Future<Boolean> _ = ended.submit(() -> {
                        task.run();
                        return true;
                    });
                }
                for (int i = 0; i < tasks.size(); i++) {
                    ended.take().get();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof IOException failure) {
                    throw failure;
                }
                throw new IllegalStateException(e.getCause());
            } finally {
                threads.shutdownNow();
            }
        }
    }
}
