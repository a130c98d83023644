package org.cloister.crypto.internal.storage;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Semaphore;

/** Lets one thread of one process at a time change a local folder. It is not reentrant, and ends with its process. */
public final class FolderLock {
    /** Work to do under the lock. */
    public interface Work<T> {
        T run() throws IOException;
    }

    /** A file lock belongs to the whole process, so threads queue here first. */
    private static final ConcurrentMap<Path, Semaphore> THREADS = new ConcurrentHashMap<>();

    private FolderLock() {}

    public static <T> T during(Path folder, Work<T> work) throws IOException {
        DurableFiles.createFolders(folder);
        Semaphore turn = THREADS.computeIfAbsent(folder.toRealPath(), _ -> new Semaphore(1));
        turn.acquireUninterruptibly();
        try (FileChannel file = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
            file.lock();
            return work.run();
        } finally {
            turn.release();
        }
    }
}
