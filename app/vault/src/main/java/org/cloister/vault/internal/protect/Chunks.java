package org.cloister.vault.internal.protect;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.record.Id;
import org.jspecify.annotations.Nullable;

/**
 * The multiset hash of one file's chunks, in pages. A chunk stands in it by its number and nonce: under the file's key
 * only one chunk opens with those, and each writing draws a new nonce. So a read checks the nonces of one page, a write
 * changes one element, and neither hashes any contents. Not safe for several threads.
 */
public final class Chunks {
    private static final int NONCE_BYTES = 12;
    private static final int PAGE_CHUNKS = 128;
    private static final int SEALED_CHUNK_BYTES = Engine.CHUNK_BYTES + Engine.OVERHEAD_BYTES;
    private static final int CACHED_PAGES = 1024;

    /** The hashes of the pages of a file of 6 TiB. */
    private static final int MAX_TABLE_BYTES = 64 << 20;

    /** A file's ciphertext. */
    public interface Source {
        /** Fills the buffer from the start of a chunk, as far as the file goes. */
        void readNonce(long chunk, ByteBuffer nonce) throws IOException;
    }

    private final Ledger ledger;
    private final Source source;
    private final List<MultisetHash> pages;

    /** The nonces of the pages that have been verified, the least recently used first. */
    private final SequencedMap<Integer, byte[]> nonces = new LinkedHashMap<>(16, 0.75f, true);

    private Chunks(Ledger ledger, Source source, List<MultisetHash> pages) {
        this.ledger = ledger;
        this.source = source;
        this.pages = new ArrayList<>(pages);
    }

    /** Takes the file as storage has it. */
    public static Chunks scan(Ledger ledger, Source source, long count) throws IOException {
        Chunks chunks = new Chunks(ledger, source, List.of());
        for (int page = 0; (long) page * PAGE_CHUNKS < count; page++) {
            int inPage = (int) Math.min(PAGE_CHUNKS, count - (long) page * PAGE_CHUNKS);
            chunks.pages.add(chunks.hashOf(page, chunks.readNonces(page, inPage), inPage));
        }
        return chunks;
    }

    /**
     * Holds the file to one of some versions, which have its key and size. It scans the file only to choose between
     * several, or if the table of pages is lost.
     *
     * @return empty if the file is known to be none of them
     */
    public static Optional<Chunks> expect(Ledger ledger, Source source, List<Version.File> versions)
            throws IOException {
        if (versions.isEmpty()) {
            return Optional.empty();
        }
        Version.File first = versions.getFirst();
        Optional<List<MultisetHash>> pages = versions.size() == 1 ? pagesOf(first, ledger) : Optional.empty();
        if (pages.isPresent()) {
            return Optional.of(new Chunks(ledger, source, pages.get()));
        }
        return Optional.of(scan(ledger, source, Math.ceilDiv(first.size(), Engine.CHUNK_BYTES)))
                .filter(found -> versions.contains(new Version.File(first.key(), first.size(), found.hash())));
    }

    /** The file's version. A large one gets a table of its pages. */
    public Version.File save(Id key, long size) throws IOException {
        Version.File version = new Version.File(key, size, hash());
        if (hasTable(version)) {
            ledger.pages()
                    .write(labelOf(version), Codec.encode(out -> Codec.writeList(out, pages, MultisetHash::bytes)));
        }
        return version;
    }

    /** Whether the sealed chunks that fill a buffer are the file's present ones. */
    public boolean match(long first, ByteBuffer sealed) throws IOException {
        long chunk = first;
        for (int at = 0; at < sealed.limit(); at += SEALED_CHUNK_BYTES, chunk++) {
            byte[] page = verified(pageOf(chunk));
            if (page == null || !nonceIn(page, chunk).equals(sealed.slice(at, NONCE_BYTES))) {
                return false;
            }
        }
        return true;
    }

    /** Verifies the pages of a batch's first and last chunk before they are changed, and says whether they hold. */
    public boolean prepare(long first, long last) throws IOException {
        return verified(pageOf(first)) != null && verified(pageOf(last)) != null;
    }

    /** Takes in the sealed chunks that fill a buffer, which have been prepared for and written. */
    public void wrote(long first, ByteBuffer sealed) {
        long chunk = first;
        for (int at = 0; at < sealed.limit(); at += SEALED_CHUNK_BYTES, chunk++) {
            int page = pageOf(chunk);
            if (page == pages.size()) {
                pages.add(MultisetHash.EMPTY);
            }
            ByteBuffer nonce = nonceIn(requireNonNull(nonces.get(page)), chunk);
            MultisetHash hash = pages.get(page);
            if (chunk % PAGE_CHUNKS < hash.count()) {
                hash = hash.minus(element(chunk, nonce));
            }
            nonce.put(0, sealed, at, NONCE_BYTES);
            pages.set(page, hash.plus(element(chunk, nonce)));
        }
    }

    /** Keeps only so many chunks. The first one to go has been prepared for. */
    public void cut(long count) {
        int page = pageOf(count);
        int rest = (int) (count % PAGE_CHUNKS);
        pages.subList(Math.min(page, pages.size()), pages.size()).clear();
        if (rest > 0) {
            pages.add(hashOf(page, requireNonNull(nonces.get(page)), rest));
        }
    }

    /** The labels of the tables that these versions have. */
    static List<Context> labelsOf(Collection<Version> versions) {
        return versions.stream()
                .flatMap(version -> version instanceof Version.File file && hasTable(file)
                        ? Stream.of(labelOf(file))
                        : Stream.empty())
                .toList();
    }

    private MultisetHash hash() {
        return MultisetHash.union(pages);
    }

    private static Optional<List<MultisetHash>> pagesOf(Version.File version, Ledger ledger) throws IOException {
        Optional<List<MultisetHash>> pages = hasTable(version)
                ? ledger.pages()
                        .read(labelOf(version), tableBytes(version), in -> Codec.readList(in, MultisetHash::read))
                : Optional.of(version.chunks().count() == 0 ? List.of() : List.of(version.chunks()));
        return pages.filter(all -> MultisetHash.union(all).equals(version.chunks()))
                .filter(all -> all.stream().allMatch(page -> page.count() > 0 && page.count() <= PAGE_CHUNKS))
                .filter(all -> all.reversed().stream().skip(1).allMatch(page -> page.count() == PAGE_CHUNKS));
    }

    private static int tableBytes(Version.File version) {
        long pages = Math.ceilDiv(version.chunks().count(), PAGE_CHUNKS);
        return (int) Math.min(MAX_TABLE_BYTES, Integer.BYTES + pages * (Id.BYTES + Long.BYTES));
    }

    /** A page's nonces, or null if those in storage do not give its hash. */
    private byte @Nullable [] verified(int page) throws IOException {
        byte[] known = nonces.get(page);
        if (known != null) {
            return known;
        }
        MultisetHash expected = page < pages.size() ? pages.get(page) : MultisetHash.EMPTY;
        byte[] stored = readNonces(page, (int) expected.count());
        if (!hashOf(page, stored, (int) expected.count()).equals(expected)) {
            return null;
        }
        nonces.put(page, stored);
        if (nonces.size() > CACHED_PAGES) {
            nonces.pollFirstEntry();
        }
        return stored;
    }

    private byte[] readNonces(int page, int count) throws IOException {
        byte[] read = new byte[PAGE_CHUNKS * NONCE_BYTES];
        for (long chunk = (long) page * PAGE_CHUNKS, end = chunk + count; chunk < end; chunk++) {
            source.readNonce(chunk, nonceIn(read, chunk));
        }
        return read;
    }

    private MultisetHash hashOf(int page, byte[] itsNonces, int count) {
        MultisetHash hash = MultisetHash.EMPTY;
        for (long chunk = (long) page * PAGE_CHUNKS, end = chunk + count; chunk < end; chunk++) {
            hash = hash.plus(element(chunk, nonceIn(itsNonces, chunk)));
        }
        return hash;
    }

    private MultisetHash element(long chunk, ByteBuffer nonce) {
        byte[] bytes = ByteBuffer.allocate(Long.BYTES + NONCE_BYTES)
                .putLong(chunk)
                .put(nonce.duplicate())
                .array();
        return ledger.secrets().element(Context.of("ledger-chunk", bytes));
    }

    private static ByteBuffer nonceIn(byte[] page, long chunk) {
        return ByteBuffer.wrap(page).slice((int) (chunk % PAGE_CHUNKS) * NONCE_BYTES, NONCE_BYTES);
    }

    private static int pageOf(long chunk) {
        return (int) (chunk / PAGE_CHUNKS);
    }

    private static boolean hasTable(Version.File version) {
        return version.chunks().count() > PAGE_CHUNKS;
    }

    private static Context labelOf(Version.File version) {
        return Context.of(
                "ledger-pages", version.key().bytes(), version.chunks().bytes());
    }
}
