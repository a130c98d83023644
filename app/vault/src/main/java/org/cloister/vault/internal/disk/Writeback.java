package org.cloister.vault.internal.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the disk busy with a large file while more of it is being written, so that the last sync has little left to do.
 * It does not replace that sync. For one thread.
 */
public final class Writeback implements Closeable {
    private static final long STRIDE_BYTES = 32 << 20;

    private final Path file;
    private long unsentBytes;
    private @Nullable Thread syncing;
    private volatile @Nullable IOException failure;

    public Writeback(Path file) {
        this.file = file;
    }

    /** Never waits for the disk. Throws if an earlier sync has failed. */
    public void wrote(int bytes) throws IOException {
        unsentBytes += bytes;
        if (unsentBytes >= STRIDE_BYTES && (syncing == null || !syncing.isAlive())) {
            reportFailure();
            unsentBytes = 0;
            syncing = Thread.ofPlatform().name("writeback").start(this::sync);
        }
    }

    /** Waits for a sync that is under way. Close it before trusting the file: a system may tell of a lost write only once. */
    @Override
    public void close() throws IOException {
        if (syncing != null) {
            Uninterruptibles.joinUninterruptibly(syncing);
        }
        reportFailure();
    }

    private void sync() {
        try (FileChannel channel = FileChannel.open(file, READ, NOFOLLOW_LINKS)) {
            channel.force(false);
        } catch (IOException e) {
            failure = e;
        }
    }

    private void reportFailure() throws IOException {
        IOException unreported = failure;
        if (unreported != null) {
            failure = null;
            throw unreported;
        }
    }
}
