package org.cloister.vault.internal.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.util.Set;
import org.cloister.vault.internal.disk.Disk;
import org.jspecify.annotations.Nullable;

/**
 * An open ciphertext file, for one thread at a time. An interrupt closes a {@link FileChannel}, which would tear a chunk
 * and break every channel that shares the file; here it waits until the call is over.
 */
final class StoredFile implements Closeable {
    /** Every kind of header starts with a nonce, and has it within these. */
    private static final int TELLING_BYTES = 64;

    private final @Nullable Object identity;
    private FileChannel channel;
    private Path path;
    private boolean writable;
    private boolean unlinked;

    private StoredFile(Path path, FileChannel channel, boolean writable) throws IOException {
        this.path = path;
        this.channel = channel;
        this.writable = writable;
        BasicFileAttributes stored = Disk.stat(path);
        this.identity = stored == null ? null : stored.fileKey();
    }

    static StoredFile create(Path path, FileAttribute<?>... attributes) throws IOException {
        return new StoredFile(path, FileChannel.open(path, Set.of(READ, WRITE, CREATE_NEW), attributes), true);
    }

    static StoredFile open(Path path) throws IOException {
        return new StoredFile(path, FileChannel.open(path, READ, NOFOLLOW_LINKS), false);
    }

    Path path() {
        return path;
    }

    void movedTo(Path newPath) {
        path = newPath;
    }

    void unlinked() {
        unlinked = true;
    }

    /** Whether its path still leads to it: another process may have deleted or replaced it. */
    boolean isInPlace() throws IOException {
        BasicFileAttributes stored = unlinked || !Files.isDirectory(Disk.parentOf(path)) ? null : Disk.stat(path);
        return stored != null && (identity != null ? identity.equals(stored.fileKey()) : resembles(stored));
    }

    /** The same, but a no is final: storage cannot hide a file from its ledger for a moment, and then have it pass for saved. */
    boolean staysInPlace() throws IOException {
        unlinked = !isInPlace();
        return !unlinked;
    }

    boolean isWritable() {
        return writable;
    }

    void makeWritable() throws IOException {
        if (!writable) {
            reopen(true);
        }
    }

    long length() throws IOException {
        return run(FileChannel::size);
    }

    /** Fills the buffer and flips it. Returns false if the file ends first. */
    boolean read(ByteBuffer buffer, long offset) throws IOException {
        boolean full = run(file -> {
            buffer.position(0);
            int count = 0;
            while (buffer.hasRemaining() && count >= 0) {
                count = file.read(buffer, offset + buffer.position());
            }
            return !buffer.hasRemaining();
        });
        buffer.flip();
        return full;
    }

    /** Writes the buffer from its start to its limit. */
    void write(ByteBuffer buffer, long offset) throws IOException {
        run(file -> {
            for (buffer.position(0); buffer.hasRemaining(); ) {
                file.write(buffer, offset + buffer.position());
            }
            return file;
        });
    }

    void truncate(long length) throws IOException {
        run(file -> file.truncate(length));
    }

    void force() throws IOException {
        run(file -> {
            file.force(true);
            return file;
        });
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    /**
     * Stands in for a file key, which Java does not give on Windows. It misses only a copy that was changed in place
     * elsewhere and kept its length. A channel that an interrupt has closed can no longer be compared.
     */
    private boolean resembles(BasicFileAttributes stored) throws IOException {
        if (!channel.isOpen()) {
            return true;
        } else if (!stored.isRegularFile() || stored.size() != length()) {
            return false;
        }
        ByteBuffer start = ByteBuffer.allocate(TELLING_BYTES);
        read(start, 0);
        try (InputStream there = Files.newInputStream(path, NOFOLLOW_LINKS)) {
            return start.equals(ByteBuffer.wrap(there.readNBytes(TELLING_BYTES)));
        } catch (NoSuchFileException _) {
            return false;
        }
    }

    /** A call that may be repeated. */
    private interface Call<T> {
        T on(FileChannel file) throws IOException;
    }

    private <T> T run(Call<T> call) throws IOException {
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                try {
                    return call.on(channel);
                } catch (ClosedByInterruptException e) {
                    reopen(writable);
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void reopen(boolean forWriting) throws IOException {
        FileChannel reopened = forWriting
                ? FileChannel.open(path, READ, WRITE, NOFOLLOW_LINKS)
                : FileChannel.open(path, READ, NOFOLLOW_LINKS);
        if (!isInPlace()) {
            reopened.close();
            throw new IOException("The file was replaced while it was in use. Open it again.");
        }
        channel.close();
        channel = reopened;
        writable = forWriting;
    }
}
