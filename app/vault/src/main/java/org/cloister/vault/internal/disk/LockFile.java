package org.cloister.vault.internal.disk;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The one empty file whose ranges a user's processes lock. It is opened once and never closed, since closing any
 * descriptor of a file drops all of a process's locks on it. For the same reason nothing here can be interrupted.
 */
final class LockFile {
    /** Cleaners of temporary folders leave a sticky file alone. */
    private static final int PRIVATE_AND_STICKY = 01600;

    private static final Duration PAUSE = Duration.ofMillis(5);

    private static @Nullable FileChannel channel;

    private LockFile() {}

    /** Null if any of the range is locked, in this process or another. */
    static synchronized @Nullable FileLock tryLock(long start, long length) throws IOException {
        if (channel == null) {
            channel = open();
        }
        try {
            return channel.tryLock(start, length, false);
        } catch (OverlappingFileLockException e) {
            return null;
        }
    }

    /** Long enough for someone who only tests a lock to have let go of it. */
    static void pause() {
        LockSupport.parkNanos(PAUSE.toNanos());
    }

    private static FileChannel open() throws IOException {
        Path file = RuntimeFolder.get().resolve("locks");
        FileChannel opened = FileChannel.open(file, CREATE, WRITE);
        try {
            Files.setAttribute(file, "unix:mode", PRIVATE_AND_STICKY);
        } catch (IOException | UnsupportedOperationException ignored) {
            // The BSDs let only root make a file sticky, and Windows has no such thing.
        }
        return opened;
    }
}
