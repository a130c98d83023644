package org.cloister.vault.internal.fs;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.disk.Temporary;
import org.cloister.vault.internal.protect.Ledger;
import org.cloister.vault.internal.protect.Name;
import org.cloister.vault.internal.protect.Version;
import org.jspecify.annotations.Nullable;

/**
 * The one state that all channels on a file share. It keeps R12: before each batch it asks whether the file's key is
 * still fresh, and if not, seals the file anew into a sibling and renames that over it.
 */
final class OpenFile implements Closeable {
    private static final int RENEWAL_ATTEMPTS = 8;
    private static final ByteBuffer ZEROS =
            ByteBuffer.allocate(Contents.BATCH_BYTES).asReadOnlyBuffer();

    private final Contents contents;
    private final Path spareFolder;
    private final @Nullable Tracker tracker;
    private volatile ChunkFile file;
    private volatile boolean superseded;
    private boolean closed;
    private boolean written;

    /**
     * A file that has been deleted is sealed anew in the spare folder, since its own may be gone.
     *
     * @param tracker for a file that has a name in a protected vault
     */
    OpenFile(Contents contents, Path spareFolder, ChunkFile file, @Nullable Tracker tracker) {
        this.tracker = tracker;
        this.contents = contents;
        this.spareFolder = spareFolder;
        this.file = file;
    }

    /** Whoever renames or unlinks it holds this object's lock until they have told it so. */
    synchronized StoredFile stored() {
        return file.stored();
    }

    synchronized boolean isInPlace() throws IOException {
        return file.stored().isInPlace();
    }

    /** Takes in what another process or a sync client has changed in place, as each new channel expects. */
    synchronized void catchUp() throws IOException {
        boolean looksSame = file.revalidate();
        if ((looksSame && tracker == null) || !isInPlace()) {
            return;
        } else if (looksSame) {
            verify(file);
            return;
        }
        ChunkFile old = file;
        try (Undo undo = new Undo()) {
            ChunkFile current = undo.add(ChunkFile.open(contents, old.stored().path(), old.shownAs()));
            verify(current);
            if (old.stored().isWritable()) {
                current.stored().makeWritable();
            }
            file = undo.keep(current);
        }
        old.close();
    }

    /** For a read that is under way, to which a shorter file would look complete. */
    synchronized void catchUpUnlessShorter() throws IOException {
        if (file.stored().length() >= contents.lengthFor(file.size())) {
            catchUp();
        }
    }

    synchronized void makeWritable() throws IOException {
        file.stored().makeWritable();
    }

    /** Whether it has been written to, and storage no longer has it. */
    synchronized boolean isStranded() throws IOException {
        return written && !isInPlace();
    }

    synchronized long size() {
        return file.size();
    }

    /** Does not wait for a write that is under way. */
    long sizeSoFar() {
        return file.size();
    }

    /** Whether a file that took its place has been opened since. */
    boolean isSuperseded() {
        return superseded;
    }

    void supersede() {
        superseded = true;
    }

    synchronized int read(ByteBuffer destination, long position) throws IOException {
        checkOpen();
        if (position >= file.size()) {
            return destination.hasRemaining() ? -1 : 0;
        }
        int start = destination.position();
        for (long at = position;
                destination.hasRemaining() && at < file.size();
                at = position + destination.position() - start) {
            file.readBatch(destination, at);
        }
        return destination.position() - start;
    }

    /** A gap before the position is filled with sealed zeros: the format has no holes. */
    synchronized int write(ByteBuffer source, long position) throws IOException {
        checkOpen();
        int count = source.remaining();
        if (count == 0) {
            return 0;
        } else if (position > Contents.MAX_SIZE - count) {
            throw new FileSystemException(file.shownAs().toString(), null, "File too large");
        }
        written = true;
        long gap = position - file.size();
        if (gap > Contents.BATCH_BYTES && gap > Files.getFileStore(spareFolder).getUsableSpace()) {
            throw new FileSystemException(file.shownAs().toString(), null, "No space left on device");
        }
        while (file.size() < position) {
            prepareToWrite();
            file.writeBatch(ZEROS.slice(0, (int) Math.min(ZEROS.capacity(), position - file.size())), file.size());
        }
        while (source.hasRemaining()) {
            prepareToWrite();
            file.writeBatch(source, position + count - source.remaining());
        }
        return count;
    }

    synchronized int append(ByteBuffer source) throws IOException {
        return write(source, file.size());
    }

    /** An emptied file always gets a new key, so that its old chunks cannot be put back into it (R13). */
    synchronized void truncate(long size) throws IOException {
        checkOpen();
        if (size == 0 || (size < file.size() && !file.isFresh())) {
            renew(size);
        } else if (size < file.size()) {
            announce(file);
            file.cut(size);
        }
    }

    synchronized void ensureFresh() throws IOException {
        if (!file.isFresh()) {
            renew(file.size());
        }
    }

    synchronized void force() throws IOException {
        checkOpen();
        file.settle();
        file.stored().force();
        commit();
    }

    /** Writes what closing would, so that a time that is set afterwards stays. */
    synchronized void settle() throws IOException {
        if (!closed) {
            file.settle();
            commit();
        }
    }

    /** What a protected vault's ledger knows it by; null in any other. */
    synchronized @Nullable Version version() throws IOException {
        Ledger ledger = contents.ledger();
        return ledger == null ? null : file.version(ledger);
    }

    synchronized void movedTo(Path payload, @Nullable Name name) {
        file.stored().movedTo(payload);
        if (tracker != null && name != null) {
            tracker.movedTo(name);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (!closed) {
            closed = true;
            file.close();
        }
    }

    private void checkOpen() throws ClosedChannelException {
        if (closed) {
            throw new ClosedChannelException();
        }
    }

    private void prepareToWrite() throws IOException {
        ensureFresh();
        announce(file);
    }

    private void verify(ChunkFile found) throws IOException {
        if (tracker != null) {
            tracker.verify(found);
        }
    }

    private void announce(ChunkFile next) throws IOException {
        if (tracker != null && !tracker.hasAnnounced(next) && file.stored().staysInPlace()) {
            tracker.announce(next);
        }
    }

    private void commit() throws IOException {
        if (tracker != null) {
            tracker.commit(file);
        }
    }

    private void renew(long keep) throws IOException {
        for (int attempt = 0; attempt < RENEWAL_ATTEMPTS; attempt++) {
            if (tryRenew(keep)) {
                return;
            }
        }
        throw CloisterException.syncing("The vault's keys keep changing. Try again when the sync has finished.");
    }

    /** Returns false, with nothing changed, if another removal arrives meanwhile. */
    private boolean tryRenew(long keep) throws IOException {
        Path path = file.stored().path();
        ChunkFile old = file;
        try (Temporary sibling = new Temporary(old.stored().isInPlace() ? Disk.parentOf(path) : spareFolder);
                Undo undo = new Undo()) {
            ChunkFile renewed = undo.add(ChunkFile.stage(contents, sibling.path(), old.shownAs()));
            if (!copy(keep, renewed)) {
                return false;
            }
            if (old.stored().isInPlace()) {
                carryAttributes(path, sibling.path(), keep == old.size() && keep > 0);
                renewed.stored().force();
                announce(renewed);
                Placement.renameOver(sibling.path(), path);
                renewed.stored().movedTo(path);
                DurableFiles.syncFolder(Disk.parentOf(path));
            } else {
                renewed.stored().unlinked();
            }
            file = undo.keep(renewed);
        }
        old.close();
        return true;
    }

    private boolean copy(long count, ChunkFile renewed) throws IOException {
        try (Contents.Lease lease = contents.lease()) {
            while (renewed.size() < count) {
                ByteBuffer batch =
                        lease.buffer().clear().limit((int) Math.min(Contents.BATCH_BYTES, count - renewed.size()));
                read(batch, renewed.size());
                if (!renewed.isFresh()) {
                    return false;
                }
                renewed.writeBatch(batch.flip(), renewed.size());
            }
        }
        renewed.settle();
        return renewed.isFresh();
    }

    private static void carryAttributes(Path from, Path to, boolean withTime) throws IOException {
        if (withTime) {
            Files.setLastModifiedTime(to, Files.getLastModifiedTime(from));
        }
        if (Disk.isPosix(from) && !Files.getPosixFilePermissions(from).equals(Files.getPosixFilePermissions(to))) {
            Files.setPosixFilePermissions(to, Files.getPosixFilePermissions(from));
        }
    }
}
