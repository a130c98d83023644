package org.cloister.vault.internal.fs;

import static org.cloister.crypto.Engine.CHUNK_BYTES;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.Objects;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;

/** One opener's view of an {@link OpenFile}: a position, and what it may do. It can be neither mapped nor locked. */
final class VaultChannel extends FileChannel {
    private static final int TRANSFER_BYTES = 4 * CHUNK_BYTES;

    private final OpenFile file;
    private final OpenMode mode;
    private final Opener opener;
    private long position;
    private boolean nameSynced;

    VaultChannel(Opener opener, OpenFile file, OpenMode mode) {
        this.file = file;
        this.mode = mode;
        this.opener = opener;
    }

    @Override
    public synchronized int read(ByteBuffer destination) throws IOException {
        int count = read(destination, position);
        position += Math.max(0, count);
        return count;
    }

    @Override
    public synchronized long read(ByteBuffer[] destinations, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, destinations.length);
        long total = 0;
        for (int i = offset; i < offset + length; i++) {
            int count = read(destinations[i]);
            if (count < 0) {
                return total > 0 ? total : -1;
            }
            total += count;
        }
        return total;
    }

    @Override
    public int read(ByteBuffer destination, long at) throws IOException {
        checkReadable();
        return opener.observed().call(() -> opener.read(file, destination, notNegative(at)));
    }

    @Override
    public synchronized int write(ByteBuffer source) throws IOException {
        int count = write(source, position);
        position += count;
        return count;
    }

    @Override
    public synchronized long write(ByteBuffer[] sources, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, sources.length);
        long total = 0;
        for (int i = offset; i < offset + length; i++) {
            total += write(sources[i]);
        }
        return total;
    }

    /** As on Linux, a channel that appends does so whatever the position. */
    @Override
    public int write(ByteBuffer source, long at) throws IOException {
        checkWritable();
        return synced(opener.observed()
                .call(() -> mode.append() ? file.append(source) : file.write(source, notNegative(at))));
    }

    @Override
    public synchronized long position() throws IOException {
        checkOpen();
        return mode.append() ? file.size() : position;
    }

    @Override
    public synchronized FileChannel position(long newPosition) throws IOException {
        checkOpen();
        position = notNegative(newPosition);
        return this;
    }

    @Override
    public long size() throws IOException {
        checkOpen();
        return file.size();
    }

    @Override
    public synchronized FileChannel truncate(long size) throws IOException {
        checkWritable();
        if (notNegative(size) < file.size()) {
            opener.observed().run(() -> file.truncate(size));
        }
        position = Math.min(position, size);
        return this;
    }

    /**
     * Also syncs the file's name, once: one sync of the folder is all that a caller can know to ask for. A channel that
     * only reads syncs too, as {@code sync FILE} expects.
     */
    @Override
    public synchronized void force(boolean metaData) throws IOException {
        checkOpen();
        synchronized (file) {
            opener.observed().run(file::force);
            if (!nameSynced) {
                Path folder = Disk.parentOf(file.stored().path());
                DurableFiles.syncFolder(folder);
                DurableFiles.syncFolder(Disk.parentOf(folder));
                nameSynced = true;
            }
        }
    }

    @Override
    public long transferTo(long at, long count, WritableByteChannel target) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(TRANSFER_BYTES);
        long done = 0;
        while (done < notNegative(count)
                && read(buffer.clear().limit((int) Math.min(TRANSFER_BYTES, count - done)), at + done) > 0) {
            done += target.write(buffer.flip());
            if (buffer.hasRemaining()) {
                break;
            }
        }
        return done;
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long at, long count) throws IOException {
        checkWritable();
        ByteBuffer buffer = ByteBuffer.allocate(TRANSFER_BYTES);
        long done = 0;
        while (done < notNegative(count)
                && source.read(buffer.clear().limit((int) Math.min(TRANSFER_BYTES, count - done))) > 0) {
            done += write(buffer.flip(), at + done);
        }
        return done;
    }

    @Override
    public MappedByteBuffer map(MapMode mapMode, long at, long size) {
        throw new UnsupportedOperationException("a sealed file cannot be mapped");
    }

    @Override
    public FileLock lock(long at, long size, boolean shared) {
        return tryLock(at, size, shared);
    }

    @Override
    public FileLock tryLock(long at, long size, boolean shared) {
        throw new UnsupportedOperationException("a sealed file cannot be locked");
    }

    @Override
    protected void implCloseChannel() throws IOException {
        try (Closeable _ = () -> opener.release(file, mode)) {
            settle();
        }
    }

    boolean isSuperseded() {
        return file.isSuperseded();
    }

    void settle() throws IOException {
        if (mode.write()) {
            file.settle();
        }
    }

    private int synced(int count) throws IOException {
        if (mode.sync()) {
            force(true);
        }
        return count;
    }

    private void checkOpen() throws ClosedChannelException {
        if (!isOpen()) {
            throw new ClosedChannelException();
        }
    }

    private void checkReadable() throws ClosedChannelException {
        checkOpen();
        if (!mode.read()) {
            throw new NonReadableChannelException();
        }
    }

    private void checkWritable() throws ClosedChannelException {
        checkOpen();
        if (!mode.write()) {
            throw new NonWritableChannelException();
        }
    }

    private static long notNegative(long value) {
        if (value < 0) {
            throw new IllegalArgumentException("a position or size cannot be " + value);
        }
        return value;
    }
}
