package org.cloister.vault.internal.mount;

import java.io.IOException;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.fs.VaultFileSystem;

/** Runs FUSE operations, and gives each failure its error number. No exception may reach libfuse: it would end the process. */
final class Calls {
    /** Returns a count, or an error number negated. */
    interface Operation {
        int run() throws IOException;
    }

    private final VaultFileSystem files;
    private final Activity activity;

    Calls(VaultFileSystem files, Activity activity) {
        this.files = files;
        this.activity = activity;
    }

    int reading(Operation operation) {
        return run(operation, false);
    }

    int changing(Operation operation) {
        return run(operation, true);
    }

    private int run(Operation operation, boolean changes) {
        try {
            try {
                return operation.run();
            } catch (IOException e) {
                activity.failed(e);
                return changes && e instanceof CloisterException && refusesChanges() ? -Errnos.EROFS : -Errnos.of(e);
            }
        } catch (RuntimeException | Error e) {
            return -Errnos.EIO;
        }
    }

    private boolean refusesChanges() {
        try {
            files.checkWritable();
            return false;
        } catch (IOException | RuntimeException e) {
            return true;
        }
    }
}
