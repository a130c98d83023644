package org.cloister.crypto.internal.storage;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Renames in one step. Windows refuses that while another program, such as a virus scanner, has either file open. */
public final class Renames {
    /** The pauses double, so they come to half a second. */
    private static final int LONGEST_PAUSE_MILLIS = 256;

    private Renames() {}

    /** Replaces a file that has the name. It is not durable until the folders are synced. */
    public static void rename(Path from, Path to) throws IOException {
        for (int pause = 1; ; pause *= 2) {
            try {
                Files.move(from, to, ATOMIC_MOVE, REPLACE_EXISTING);
                return;
            } catch (FileSystemException e) {
                if (pause > LONGEST_PAUSE_MILLIS || !mayBeInUse(to, e)) {
                    throw e;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
            }
        }
    }

    /** Whether an open file could explain a failure. A sharing violation has no class of its own, and only a local text. */
    public static boolean mayBeInUse(Path path, IOException failure) {
        return isOnWindows(path)
                && (failure instanceof AccessDeniedException || failure.getClass() == FileSystemException.class);
    }

    public static boolean isOnWindows(Path path) {
        return path.getFileSystem().getSeparator().equals("\\");
    }
}
