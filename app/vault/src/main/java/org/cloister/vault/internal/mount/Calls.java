package org.cloister.vault.internal.mount;

import java.io.IOException;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.fs.VaultFileSystem;

/**
 * Runs FUSE operations, and gives each failure its error number. The adapter turns most into EIO, so their cause comes
 * from the file system's observer. No exception may reach libfuse: it would end the process.
 */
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
        activity.takeFailure();
        int result = -Errnos.EIO;
        try {
            result = operation.run();
        } catch (IOException e) {
            activity.failed(e);
        } catch (RuntimeException | Error e) {
            return result;
        }
        IOException cause = activity.takeFailure();
        if (result >= 0 || cause == null) {
            return result;
        }
        return changes && cause instanceof CloisterException && refusesChanges() ? -Errnos.EROFS : -Errnos.of(cause);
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
