package org.cloister.vault.internal.fs;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.vault.internal.disk.BusyException;
import org.cloister.vault.internal.disk.VaultLocks;
import org.jspecify.annotations.Nullable;

/**
 * Keeps this file system out of the way of others on the same storage. One at a time has a turn to change the tree. A
 * file that is open for writing is claimed, and no other may then write, replace, move or delete it. Claims begin only
 * during a turn, so a file that is free when a turn starts stays free throughout.
 *
 * <p>Callers hold the monitor, which is let go while they wait.
 */
final class Turns {
    /** A turn can include syncing a file to a slow disk. */
    private static final Duration WAIT_FOR_TURN = Duration.ofSeconds(60);
    /** Enough for a save to end. What is held for longer, such as a database, may be held for hours. */
    private static final Duration WAIT_FOR_FILE = Duration.ofSeconds(3);

    private static final long PAUSE_MILLIS = 2;

    private final Object monitor;
    private final VaultLocks locks;
    private final Tree tree;
    private final Map<Long, Claim> claims = new HashMap<>();

    private static final class Claim {
        final FileLock lock;
        int holders;

        Claim(FileLock lock) {
            this.lock = lock;
        }
    }

    /** @param found what had the first path that the turn was taken for, when it began */
    record Turn(Closeable lock, @Nullable Node found) implements Closeable {
        @Override
        public void close() throws IOException {
            lock.close();
        }
    }

    Turns(Object monitor, VaultLocks locks, Tree tree) {
        this.monitor = monitor;
        this.locks = locks;
        this.tree = tree;
    }

    /** Waits for a turn in which nobody else is writing to any of these paths. */
    Turn take(VaultPath first, VaultPath... others) throws IOException {
        for (long start = System.nanoTime(); ; pause()) {
            try (Undo undo = new Undo()) {
                Closeable lock = undo.add(next(first));
                Node found = tree.find(first);
                VaultPath busy = found != null && isClaimedElsewhere(found.payload()) ? first : null;
                for (VaultPath other : others) {
                    busy = busy == null && isClaimedElsewhere(other) ? other : busy;
                }
                if (busy == null) {
                    return undo.keep(new Turn(lock, found));
                }
                giveUpAfter(start, busy);
            }
        }
    }

    /** Claims a file, during a turn that found it free or made it. */
    Closeable claim(Path payload, Path shownAs) throws IOException {
        long number = locks.numberOf(payload);
        Claim claim = claims.get(number);
        if (claim == null) {
            FileLock lock = locks.tryFile(number);
            if (lock == null) {
                throw beingWritten(shownAs);
            }
            claim = new Claim(lock);
            claims.put(number, claim);
        }
        claim.holders++;
        Claim held = claim;
        return () -> {
            if (--held.holders == 0) {
                claims.remove(number);
                held.lock.release();
            }
        };
    }

    /**
     * Repeats a read that met a fault, since a change that another process is making in place looks the same. A fault
     * counts only if it is met while nobody else can be writing.
     *
     * @param payload gives the file that is read, or null if it is gone
     */
    <T> T readAgain(Path shownAs, Call<@Nullable Path> payload, Call<T> read) throws IOException {
        for (long start = System.nanoTime(); ; pause()) {
            try (Closeable _ = next(shownAs)) {
                boolean changing = isClaimedElsewhere(payload.run());
                try {
                    return read.run();
                } catch (CloisterException e) {
                    requireFault(e);
                    if (!changing) {
                        throw e;
                    }
                    giveUpAfter(start, shownAs);
                }
            }
        }
    }

    /** Whether anyone, this file system too, has the file open for writing. */
    boolean isClaimed(Path payload) throws IOException {
        return claims.containsKey(locks.numberOf(payload)) || isClaimedElsewhere(payload);
    }

    /** Throws again any refusal but damage or lag. */
    static void requireFault(CloisterException refusal) throws CloisterException {
        if (refusal.reason() != Reason.DAMAGED && refusal.reason() != Reason.SYNCING) {
            throw refusal;
        }
    }

    @Nullable
    Path payloadOf(VaultPath path) throws IOException {
        Node node = tree.find(path);
        return node == null ? null : node.payload();
    }

    private Closeable next(Path wanted) throws IOException {
        for (long start = System.nanoTime(); System.nanoTime() - start < WAIT_FOR_TURN.toNanos(); pause()) {
            FileLock lock = locks.tryTree();
            if (lock != null) {
                return lock::release;
            }
        }
        throw new BusyException(
                wanted, "another Cloister has stopped in the middle of changing this vault. Resume it or end it");
    }

    private boolean isClaimedElsewhere(VaultPath path) throws IOException {
        return isClaimedElsewhere(payloadOf(path));
    }

    private boolean isClaimedElsewhere(@Nullable Path payload) throws IOException {
        if (payload == null) {
            return false;
        }
        long number = locks.numberOf(payload);
        if (claims.containsKey(number)) {
            return false;
        }
        try (FileLock lock = locks.tryFile(number)) {
            return lock == null;
        }
    }

    private static void giveUpAfter(long start, Path busy) throws BusyException {
        if (System.nanoTime() - start > WAIT_FOR_FILE.toNanos()) {
            throw beingWritten(busy);
        }
    }

    private static BusyException beingWritten(Path path) {
        return new BusyException(
                path, "it is open for writing in a mount or another Cloister. Close it there, then try again");
    }

    @SuppressWarnings("WaitNotInLoop") // Each caller is the loop.
    private void pause() throws InterruptedIOException {
        try {
            monitor.wait(PAUSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
