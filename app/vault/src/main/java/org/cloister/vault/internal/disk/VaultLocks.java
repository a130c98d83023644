package org.cloister.vault.internal.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * What one user's processes on one machine agree on about a vault, whichever profile they use. Each lock is a range of
 * the {@link LockFile}, so none is in storage and all end with their process. None waits, and none is reentrant.
 */
public final class VaultLocks {
    private static final int REGION_BITS = 30;
    private static final long REGION = 1L << REGION_BITS;
    private static final long USERS = 0;
    private static final long FILES = REGION;
    private static final long TREE = 2 * REGION;
    private static final long LEDGER = TREE + 1;
    private static final long PERMISSIONS = TREE + 7;
    private static final int USE_ATTEMPTS = 3;
    private static final Map<Long, Thread> RESERVED_BY = new ConcurrentHashMap<>();

    private final Path vault;
    private final long base;

    public VaultLocks(Path vault) throws IOException {
        this.vault = vault;
        this.base = hash(vault.toRealPath().toString()) << (REGION_BITS + 2);
    }

    /** Marks the vault as mounted or open for writing. It fails while another thread or process has reserved it. */
    public Closeable use() throws IOException {
        if (Thread.currentThread().equals(RESERVED_BY.get(base))) {
            return () -> {};
        }
        // Each user locks a byte of its own, since Java cannot share a lock within one process.
        for (int attempt = 0; attempt < USE_ATTEMPTS; attempt++) {
            FileLock lock =
                    LockFile.tryLock(base + USERS + ThreadLocalRandom.current().nextLong(REGION), 1);
            if (lock != null) {
                return lock::release;
            }
            LockFile.pause();
        }
        throw new BusyException(vault, "another Cloister is changing its keys. Try again when that has finished");
    }

    /** Whether anyone, this process included, has the vault mounted, open for writing or reserved. */
    public boolean isInUse() throws IOException {
        try (FileLock lock = LockFile.tryLock(base + USERS, REGION)) {
            return lock == null;
        }
    }

    /** Refuses if the vault is in use. Otherwise, until the result is closed, only the calling thread can use it. */
    public Closeable reserve() throws IOException {
        FileLock lock = LockFile.tryLock(base + USERS, REGION);
        if (lock == null) {
            throw new BusyException(
                    vault,
                    "it is mounted or being changed on this machine. Run `cloister lock` on it, or let the other"
                            + " command finish");
        }
        RESERVED_BY.put(base, Thread.currentThread());
        return () -> {
            RESERVED_BY.remove(base);
            lock.release();
        };
    }

    /** The right to change which entries the vault has. Null if another has it. */
    public @Nullable FileLock tryTree() throws IOException {
        return LockFile.tryLock(base + TREE, 1);
    }

    /** The right to change permissions, or an entry that has some. Null if another has it. */
    public @Nullable FileLock tryPermissions() throws IOException {
        return LockFile.tryLock(base + PERMISSIONS, 1);
    }

    /** The place of being next for {@link #tryPermissions}, without which a busy server would never let another in. */
    public @Nullable FileLock tryNextForPermissions() throws IOException {
        return LockFile.tryLock(base + PERMISSIONS + 1, 1);
    }

    /** The right to write a protected vault's ledger. Null if another has it. */
    public @Nullable FileLock tryLedger() throws IOException {
        return LockFile.tryLock(base + LEDGER, 1);
    }

    /** The right to change one file in place, given its number. Null if another has it. */
    public @Nullable FileLock tryFile(long number) throws IOException {
        return LockFile.tryLock(base + FILES + number, 1);
    }

    /** The number of a ciphertext file below the vault's folder. Two that share one merely wait for each other. */
    public long numberOf(Path payload) {
        return hash(vault.relativize(payload).toString());
    }

    private static long hash(String text) {
        return Hashing.sha256().hashString(text, UTF_8).asLong() & (REGION - 1);
    }
}
