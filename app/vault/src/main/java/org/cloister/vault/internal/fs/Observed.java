package org.cloister.vault.internal.fs;

import java.io.IOException;

/** A file system's {@link Observer}, which can be set once the file system is open. */
final class Observed {
    /** Work on storage that gives no result. */
    interface Step {
        void run() throws IOException;
    }

    volatile Observer by = new Observer() {};

    <T> T call(Call<T> call) throws IOException {
        try {
            return call.run();
        } catch (IOException e) {
            by.failed(e);
            throw e;
        }
    }

    void run(Step step) throws IOException {
        call(() -> {
            step.run();
            return step;
        });
    }
}
