package org.cloister.vault.internal.fs;

import static org.cloister.crypto.Engine.CHUNK_BYTES;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.function.Supplier;
import org.cloister.crypto.internal.cryptor.ContentKey;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.protect.Chunks;
import org.cloister.vault.internal.protect.Ledger;
import org.cloister.vault.internal.protect.Version;
import org.jspecify.annotations.Nullable;

/**
 * A file's cleartext under one content key, a batch at a time and for one thread at a time. Writes go straight to
 * storage. Before each, the caller makes sure that the key is fresh.
 */
final class ChunkFile implements Closeable {
    private static final long NONE = -1;

    private final Contents contents;
    private final StoredFile stored;
    private final ContentKey key;
    private final Path shownAs;

    /** The last chunk that was used in part, so that small reads and writes do not open it again. */
    private @Nullable ByteBuffer cached;

    private long cachedNumber = NONE;
    private ByteBuffer header;
    private volatile long size;
    private long leastChunks;
    private boolean heldData;
    private boolean changed;
    private boolean isStaged;

    /** In a protected vault, which chunks the file must have; null while that is not known. */
    private @Nullable Chunks chunks;

    private Supplier<Fault> oldChunk = () -> Fault.BAD_CONTENTS;

    private ChunkFile(
            Contents contents, StoredFile stored, ContentKey key, ByteBuffer header, Path shownAs, long size) {
        this.header = header;
        this.contents = contents;
        this.stored = stored;
        this.key = key;
        this.shownAs = shownAs;
        this.size = size;
        this.leastChunks = key.leastChunks();
        this.heldData = size > 0;
    }

    /** An empty file under a new key. After a failure the caller deletes it. */
    static ChunkFile create(Contents contents, Path file, Path shownAs, FileAttribute<?>... attributes)
            throws IOException {
        return create(contents, file, shownAs, 0, attributes);
    }

    /**
     * The same, for a file that is filled before it gets its name. Until {@link #settle} its header asks for more chunks
     * than any file has: storage could keep one that asked for none, and cut the finished file with it (R13).
     */
    static ChunkFile stage(Contents contents, Path file, Path shownAs, FileAttribute<?>... attributes)
            throws IOException {
        ChunkFile staged = create(contents, file, shownAs, Contents.chunksFor(Contents.MAX_SIZE), attributes);
        staged.isStaged = staged.key.countsChunks();
        return staged;
    }

    private static ChunkFile create(
            Contents contents, Path file, Path shownAs, long leastChunks, FileAttribute<?>[] attributes)
            throws IOException {
        try (Undo undo = new Undo()) {
            ContentKey key = contents.cipher().newKey();
            undo.add(key::close);
            StoredFile stored = undo.add(StoredFile.create(file, attributes));
            ByteBuffer header = ByteBuffer.wrap(key.header(leastChunks));
            stored.write(header, 0);
            ChunkFile created = new ChunkFile(contents, stored, key, header, shownAs, 0);
            Ledger ledger = contents.ledger();
            created.chunks = ledger == null ? null : Chunks.scan(ledger, created::readNonce, 0);
            return undo.keep(created);
        }
    }

    /** Refuses a file that is cut short (R13). */
    static ChunkFile open(Contents contents, Path file, Path shownAs) throws IOException {
        try (Undo undo = new Undo()) {
            StoredFile stored = undo.add(StoredFile.open(file));
            ByteBuffer header = ByteBuffer.allocate(contents.cipher().headerBytes());
            boolean whole = stored.read(header, 0);
            long length = stored.length();
            if (!whole || !contents.isPossibleLength(length)) {
                throw Fault.cutShort(stored.path(), shownAs);
            }
            ContentKey key = contents.openHeader(header.array(), shownAs);
            undo.add(key::close);
            ChunkFile opened = new ChunkFile(contents, stored, key, header, shownAs, contents.sizeFor(length));
            if (Contents.chunksFor(opened.size) < key.leastChunks()
                    || (length != contents.lengthFor(opened.size) && !opened.endsInStockEmptyChunk())) {
                throw Fault.cutShort(stored.path(), shownAs);
            }
            return undo.keep(opened);
        }
    }

    StoredFile stored() {
        return stored;
    }

    Path shownAs() {
        return shownAs;
    }

    long size() {
        return size;
    }

    boolean isFresh() throws IOException {
        return key.isFresh();
    }

    Id fingerprint() {
        return key.fingerprint();
    }

    /** Refuses any chunk but these from now on. Null allows all that the key opens. */
    void holdTo(@Nullable Chunks expected, Guard guard) {
        chunks = expected;
        oldChunk = () -> guard.differs(stored.path());
        cachedNumber = NONE;
    }

    /** What a ledger knows the file by. Chunks that are not known are taken as storage has them. */
    Version version(Ledger ledger) throws IOException {
        if (chunks == null) {
            chunks = Chunks.scan(ledger, this::readNonce, Contents.chunksFor(size));
        }
        return chunks.save(fingerprint(), size);
    }

    void readNonce(long number, ByteBuffer nonce) throws IOException {
        if (!stored.read(nonce, contents.offsetOf(number))) {
            throw Fault.cutShort(stored.path(), shownAs);
        }
    }

    /** Forgets the cached chunk, and says whether storage still has the header and length that this knows. */
    boolean revalidate() throws IOException {
        cachedNumber = NONE;
        ByteBuffer present = ByteBuffer.allocate(header.capacity());
        return stored.read(present, 0)
                && present.equals(header.rewind())
                && stored.length() == contents.lengthFor(size);
    }

    /** Reads at least one byte, from a position inside the file. */
    void readBatch(ByteBuffer destination, long position) throws IOException {
        long number = position / CHUNK_BYTES;
        int offset = (int) (position % CHUNK_BYTES);
        int wanted = (int) Math.min(Math.min(destination.remaining(), Contents.BATCH_BYTES), size - position);
        int direct = offset == 0 ? inWholeChunks(position, wanted) : 0;
        if (direct > 0) {
            load(number, direct, destination);
        } else {
            ByteBuffer chunk = chunk(number);
            destination.put(chunk.slice(offset, Math.min(wanted, chunk.limit() - offset)));
        }
    }

    /** Writes at least one byte, at a position inside the file or at its end. */
    void writeBatch(ByteBuffer source, long position) throws IOException {
        long number = position / CHUNK_BYTES;
        int offset = (int) (position % CHUNK_BYTES);
        int count = offset == 0 ? inWholeChunks(position, Math.min(source.remaining(), Contents.BATCH_BYTES)) : 0;
        if (count > 0) {
            store(number, source.slice(source.position(), count));
        } else {
            count = Math.min(source.remaining(), CHUNK_BYTES - offset);
            ByteBuffer chunk = chunk(number);
            chunk.limit(Math.max(chunk.limit(), offset + count)).put(offset, source, source.position(), count);
            store(number, chunk.duplicate());
            cachedNumber = number;
        }
        source.position(source.position() + count);
    }

    /** Shortens the file. The header is lowered first, and durably, so that a crash does not look like a cut. */
    void cut(long newSize) throws IOException {
        long number = newSize / CHUNK_BYTES;
        int rest = (int) (newSize % CHUNK_BYTES);
        ByteBuffer last = rest > 0 ? chunk(number).slice(0, rest) : null;
        prepare(number, Contents.chunksFor(newSize));
        if (Contents.chunksFor(newSize) < leastChunks) {
            writeHeader(Contents.chunksFor(newSize));
            stored.force();
        }
        if (last != null) {
            store(number, last);
        }
        stored.truncate(contents.lengthFor(newSize));
        if (chunks != null) {
            chunks.cut(Contents.chunksFor(newSize));
        }
        size = newSize;
        cachedNumber = NONE;
        changed = true;
    }

    /** Raises the header's count to the chunks that were written. A file that was only read is left alone. */
    void settle() throws IOException {
        if (isStaged || (changed && key.countsChunks() && Contents.chunksFor(size) > leastChunks)) {
            if (heldData) {
                stored.force();
            }
            writeHeader(Contents.chunksFor(size));
        }
        heldData = size > 0;
        isStaged = false;
    }

    /** Does not {@link #settle}. */
    @Override
    public void close() throws IOException {
        try (key) {
            stored.close();
        }
    }

    /** How many of these bytes, from a chunk's start, leave no part of a stored chunk out. */
    private int inWholeChunks(long position, int count) {
        return position + count >= size ? count : count - count % CHUNK_BYTES;
    }

    private ByteBuffer chunk(long number) throws IOException {
        if (cached == null) {
            cached = ByteBuffer.allocate(CHUNK_BYTES);
        }
        if (cachedNumber != number) {
            cachedNumber = NONE;
            load(number, (int) Math.min(CHUNK_BYTES, size - number * CHUNK_BYTES), cached.clear());
            cached.flip();
            cachedNumber = number;
        }
        return cached;
    }

    private void load(long number, int count, ByteBuffer clear) throws IOException {
        try (Contents.Lease lease = contents.lease()) {
            ByteBuffer sealed = lease.buffer().limit((int) (contents.lengthFor(count) - contents.offsetOf(0)));
            if (!stored.read(sealed, contents.offsetOf(number))) {
                throw Fault.cutShort(stored.path(), shownAs);
            } else if (chunks != null && !chunks.match(number, sealed)) {
                throw oldChunk.get().at(shownAs);
            } else if (!key.open(number, sealed, clear)) {
                throw Fault.BAD_CONTENTS.at(shownAs);
            }
        }
    }

    private void store(long number, ByteBuffer clear) throws IOException {
        long end = number * CHUNK_BYTES + clear.remaining();
        prepare(number, (end - 1) / CHUNK_BYTES);
        // Nobody knows which chunks a failed write leaves.
        Chunks known = chunks;
        chunks = null;
        cachedNumber = NONE;
        changed = true;
        try (Contents.Lease lease = contents.lease()) {
            key.seal(number, clear, lease.buffer());
            ByteBuffer sealed = lease.buffer().flip();
            if (end > size) {
                extend(sealed, contents.offsetOf(number));
                size = end;
            } else {
                stored.write(sealed, contents.offsetOf(number));
            }
            if (known != null) {
                known.wrote(number, sealed);
                chunks = known;
            }
        }
    }

    private void prepare(long first, long last) throws IOException {
        if (chunks != null && !chunks.prepare(first, last)) {
            throw oldChunk.get().at(shownAs);
        }
    }

    /** If the disk fills, puts the old last chunk back: otherwise it would be torn, and its data lost. */
    private void extend(ByteBuffer sealed, long offset) throws IOException {
        long length = contents.lengthFor(size);
        long lastOffset = contents.offsetOf(size / CHUNK_BYTES);
        ByteBuffer last = ByteBuffer.allocate((int) (length - lastOffset));
        if (!stored.read(last, lastOffset)) {
            throw Fault.cutShort(stored.path(), shownAs);
        }
        try (Undo undo = new Undo()) {
            undo.add(() -> {
                stored.truncate(length);
                stored.write(last, lastOffset);
            });
            stored.write(sealed, offset);
            undo.cancel();
        }
    }

    private void writeHeader(long chunks) throws IOException {
        header = ByteBuffer.wrap(key.header(chunks));
        stored.write(header, 0);
        leastChunks = chunks;
    }

    private boolean endsInStockEmptyChunk() throws IOException {
        long number = size / CHUNK_BYTES;
        ByteBuffer sealed = ByteBuffer.allocate(contents.cipher().overheadBytes());
        return !key.countsChunks()
                && stored.read(sealed, contents.offsetOf(number))
                && key.open(number, sealed, ByteBuffer.allocate(0));
    }
}
