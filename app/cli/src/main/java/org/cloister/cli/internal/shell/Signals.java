package org.cloister.cli.internal.shell;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Lets a signal cancel the work of a process, which then ends as it would after any failure. */
public final class Signals {
    /** Long enough to finish syncing a large file to disk, which an interrupt does not cut short. */
    private static final Duration GRACE = Duration.ofSeconds(20);

    private Signals() {}

    /** Ends the process with the work's exit code. A signal interrupts the work. */
    public static void runAndExit(IntSupplier work) {
        CompletableFuture<Integer> exit = new CompletableFuture<>();
        Thread worker = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> cancel(worker, exit)));
        int code = work.getAsInt();
        exit.complete(code);
        System.exit(code);
    }

    /** On a signal, lets the command remove its partial files and say how it ended. */
    private static void cancel(Thread worker, CompletableFuture<Integer> exit) {
        if (!exit.isDone()) {
            worker.interrupt();
            Runtime.getRuntime()
                    .halt(exit.completeOnTimeout(Exit.CANCELLED.code(), GRACE.toSeconds(), TimeUnit.SECONDS)
                            .join());
        }
    }
}
