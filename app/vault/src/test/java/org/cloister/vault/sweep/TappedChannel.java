package org.cloister.vault.sweep;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import org.cloister.vault.sweep.TappedFileSystem.Change;
import org.cloister.vault.sweep.TappedFileSystem.Tap;

/** A channel of a {@link TappedFileSystem}. It writes in two halves, so that a write can be torn. */
final class TappedChannel extends FileChannel {
    /** A disk replaces a sector whole or not at all, so rewriting a file's header does not tear it. */
    private static final int SECTOR_BYTES = 512;

    private final FileChannel file;
    private final Path path;
    private final Tap tap;

    /** The file is null for a folder, which can only be synced. */
    TappedChannel(FileChannel file, Path path, Tap tap) {
        this.file = file;
        this.path = path;
        this.tap = tap;
    }

    @Override
    public int write(ByteBuffer source, long position) throws IOException {
        tap.before(Change.WRITE, path);
        if (position + source.remaining() <= Math.min(SECTOR_BYTES, file.size())) {
            return file.write(source, position);
        }
        int half = file.write(source.slice(source.position(), source.remaining() / 2), position);
        source.position(source.position() + half);
        tap.before(Change.WRITE_REST, path);
        return half + file.write(source, position + half);
    }

    @Override
    public int write(ByteBuffer source) throws IOException {
        int written = write(source, position());
        position(position() + written);
        return written;
    }

    @Override
    public FileChannel truncate(long size) throws IOException {
        tap.before(Change.TRUNCATE, path);
        file.truncate(size);
        return this;
    }

    @Override
    public void force(boolean metadata) throws IOException {
        tap.before(file == null ? Change.SYNC_FOLDER : Change.SYNC_FILE, path);
    }

    @Override
    protected void implCloseChannel() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        return file.read(target);
    }

    @Override
    public int read(ByteBuffer target, long position) throws IOException {
        return file.read(target, position);
    }

    @Override
    public long read(ByteBuffer[] targets, int offset, int length) throws IOException {
        return file.read(targets, offset, length);
    }

    @Override
    public long position() throws IOException {
        return file.position();
    }

    @Override
    public FileChannel position(long position) throws IOException {
        file.position(position);
        return this;
    }

    @Override
    public long size() throws IOException {
        return file.size();
    }

    @Override
    public FileLock lock(long position, long size, boolean shared) throws IOException {
        return file.lock(position, size, shared);
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) throws IOException {
        return file.tryLock(position, size, shared);
    }

    @Override
    public long write(ByteBuffer[] sources, int offset, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long position, long count) {
        throw new UnsupportedOperationException();
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long position, long size) {
        throw new UnsupportedOperationException();
    }
}
