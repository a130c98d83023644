package org.cloister.vault.internal.fs;

import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.IOException;

/** Steps that run in reverse when a block is left before it has succeeded. */
final class Undo implements Closeable {
    private final Closer steps = Closer.create();
    private boolean cancelled;

    <T extends Closeable> T add(T step) {
        return steps.register(step);
    }

    void cancel() {
        cancelled = true;
    }

    /** Cancels, and passes on the block's result. */
    <T> T keep(T result) {
        cancel();
        return result;
    }

    @Override
    public void close() throws IOException {
        if (!cancelled) {
            steps.close();
        }
    }
}
