package org.cloister.vault.internal.acl;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.cloister.vault.internal.disk.BusyException;
import org.cloister.vault.internal.disk.VaultLocks;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a check and what it allows together. Take {@link #change} before {@link #rearrange}, and neither while holding
 * {@link #look}. Each is reentrant, and is let go by closing the result on the same thread.
 */
public final class RuleLock {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(60);
    private static final Duration PAUSE = Duration.ofMillis(1);

    private final Path storage;
    private final VaultLocks processes;
    private final ReentrantLock threads = new ReentrantLock(true);
    private final ReentrantReadWriteLock names = new ReentrantReadWriteLock();

    private interface Attempt {
        @Nullable
        FileLock run() throws IOException;
    }

    RuleLock(Path storage) throws IOException {
        this.storage = storage;
        this.processes = new VaultLocks(storage);
    }

    /** One change at a time, among all of a user's processes on this machine. Readers go on. */
    public Closeable change() throws IOException {
        Closeable ours = hold(threads);
        if (threads.getHoldCount() > 1) {
            return ours;
        }
        try (FileLock _ = await(processes::tryNextForPermissions)) {
            FileLock theirs = await(processes::tryPermissions);
            return () -> {
                try (ours) {
                    theirs.release();
                }
            };
        } catch (IOException | RuntimeException e) {
            ours.close();
            throw e;
        }
    }

    /** While it is held, this process moves and deletes nothing, so an entry that was found still has its rule. */
    public Closeable look() {
        return hold(names.readLock());
    }

    Closeable rearrange() {
        return hold(names.writeLock());
    }

    @SuppressWarnings("LockNotBeforeTry") // The caller's try closes the result.
    private static Closeable hold(Lock lock) {
        lock.lock();
        return lock::unlock;
    }

    private FileLock await(Attempt attempt) throws IOException {
        for (long start = System.nanoTime(); System.nanoTime() - start < LONGEST_WAIT.toNanos(); ) {
            FileLock lock = attempt.run();
            if (lock != null) {
                return lock;
            } else if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException();
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        throw new BusyException(
                storage, "another Cloister is busy with its permissions. Try again when it has finished");
    }
}
