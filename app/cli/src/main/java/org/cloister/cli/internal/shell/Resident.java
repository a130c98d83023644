package org.cloister.cli.internal.shell;

import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * A process that stays until it is stopped, as a mount or a server does. The launcher's collector grows the old
 * generation rather than clear it, until the heap is at its limit, and has no option to do otherwise. So such a process
 * asks for a full collection now and then.
 */
public final class Resident {
    private static final long SECONDS_BETWEEN_COLLECTIONS = 60;

    /** Returns or throws when the process is to end. */
    public interface Wait {
        void run() throws IOException, InterruptedException;
    }

    private Resident() {}

    public static void stay(Wait wait) throws IOException, InterruptedException {
        try (ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().name("full-gc").daemon().factory())) {
            Future<?> _ = timer.scheduleWithFixedDelay(
                    System::gc, SECONDS_BETWEEN_COLLECTIONS, SECONDS_BETWEEN_COLLECTIONS, TimeUnit.SECONDS);
            wait.run();
        }
    }
}
