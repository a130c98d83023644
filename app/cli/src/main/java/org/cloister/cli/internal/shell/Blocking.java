package org.cloister.cli.internal.shell;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Makes a read from a terminal or a pipe give way to an interrupt, which Java's streams do not. */
public final class Blocking {
    private Blocking() {}

    public static <T> T call(Callable<T> read) throws IOException {
        FutureTask<T> task = new FutureTask<>(read);
        Thread.ofPlatform().daemon().start(task);
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure
                    ? failure
                    : new IOException("The input could not be read.", e);
        }
    }
}
