package org.cloister.crypto.internal.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Preamble;
import org.jspecify.annotations.Nullable;

/**
 * Many records, verbatim, in one write-once file: a {@link Cover}, an index, and the records. Finding one costs one
 * bucket of the index. Anyone can make a pack, so all that it proves is that a record matches its id. Not safe for
 * several threads.
 */
public final class Pack {
    static final String EXTENSION = ".pack";
    static final int ROW_BYTES = Id.BYTES + 2 * Integer.BYTES;

    /** The largest in storage. With records that share no bytes, it bounds what one file makes a reader hold. */
    static final int MAX_BYTES = 16 << 20;

    private record Row(int offset, int length) {}

    private final Path file;
    private final Id id;
    private final Cover cover;
    private final int bodyAt;

    /** Held softly, since storage decides how many packs there are. */
    private SoftReference<Map<Integer, Map<Id, Row>>> cache = new SoftReference<>(new HashMap<>());

    private Pack(Path file, byte[] cover) throws CloisterException {
        this.file = file;
        this.id = Id.hash(cover);
        this.cover = Cover.read(cover);
        this.bodyAt = cover.length;
    }

    /** Whether a file's name is that of a pack, of a conflict copy of one, or of its placeholder. */
    public static boolean isNamedAsOne(Path file) {
        return String.valueOf(file.getFileName()).contains(EXTENSION);
    }

    /**
     * Reads the cover of a pack of any size. Refuses a file that is short as still syncing, and one that is no pack as
     * damaged.
     */
    public static Pack open(Path file) throws IOException {
        return openAs(file, null);
    }

    /** The same for a file in storage, whose name gives the id of its cover. */
    public static Pack open(Path file, Id id) throws IOException {
        return openAs(file, id);
    }

    private static Pack openAs(Path file, @Nullable Id id) throws IOException {
        if (RecordFolder.isPlaceholder(String.valueOf(file.getFileName()))
                || !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            throw RecordFolder.notArrived(file);
        }
        try (SeekableByteChannel in = channelOf(file)) {
            long length = Preamble.of(read(file, in, 0, Preamble.BYTES))
                    .map(Preamble::length)
                    .filter(claimed -> claimed <= Preamble.MAX_LENGTH)
                    .orElseThrow(() -> RecordFolder.damaged(file));
            byte[] cover = read(file, in, 0, (int) length);
            if (id != null && !Id.hash(cover).equals(id)) {
                throw RecordFolder.damaged(file);
            }
            Pack pack;
            try {
                pack = new Pack(file, cover);
            } catch (CloisterException e) {
                throw e.reason() == CloisterException.Reason.UNSUPPORTED
                        ? CloisterException.unsupported(file + " cannot be read. " + e.getMessage())
                        : RecordFolder.damaged(file);
            }
            if (id != null && pack.size() > MAX_BYTES) {
                throw RecordFolder.damaged(file);
            }
            if (in.size() < pack.size()) {
                throw RecordFolder.notArrived(file);
            }
            return pack;
        }
    }

    public Id id() {
        return id;
    }

    public Path file() {
        return file;
    }

    public Cover cover() {
        return cover;
    }

    public int coverBytes() {
        return bodyAt;
    }

    public long size() {
        return (long) bodyAt + cover.bodyLength();
    }

    /** Whether the index lists a record. */
    public boolean lists(Id record) throws IOException {
        return bucketOf(record).containsKey(record);
    }

    /** Empty if the index does not list it. Refuses as still syncing if the file has gone. */
    public Optional<byte[]> find(Id record) throws IOException {
        Row row = bucketOf(record).get(record);
        if (row == null) {
            return Optional.empty();
        }
        byte[] bytes = readBody(row.offset(), row.length());
        if (!Id.hash(bytes).equals(record)) {
            throw RecordFolder.damaged(file);
        }
        return Optional.of(bytes);
    }

    /** The records that the cover names as its tips. */
    public List<byte[]> tips() throws IOException {
        List<byte[]> tips = new ArrayList<>();
        long taken = 0;
        for (Id tip : cover.tips()) {
            tips.add(find(tip).orElseThrow(() -> RecordFolder.damaged(file)));
            taken += tips.getLast().length;
            requireRoomFor(taken);
        }
        return tips;
    }

    /** Every record, or a refusal if any byte is not as the cover says. */
    public Map<Id, byte[]> records() throws IOException {
        byte[] body = readBody(0, cover.bodyLength());
        if (!Id.hash(body).equals(cover.body())) {
            throw RecordFolder.damaged(file);
        }
        Map<Id, byte[]> records = new LinkedHashMap<>();
        int count = cover.bucketEnds().size();
        long taken = 0;
        for (int bucket = 0; bucket < count; bucket++) {
            ByteBuffer index = ByteBuffer.wrap(body, startOf(bucket), startOf(bucket + 1) - startOf(bucket));
            for (Map.Entry<Id, Row> each : rowsIn(index).entrySet()) {
                Row row = each.getValue();
                taken += row.length();
                requireRoomFor(taken);
                byte[] record = Arrays.copyOfRange(body, row.offset(), row.offset() + row.length());
                if (!Id.hash(record).equals(each.getKey()) || bucketOf(each.getKey(), count) != bucket) {
                    throw RecordFolder.damaged(file);
                }
                records.put(each.getKey(), record);
            }
        }
        if (!records.keySet().containsAll(cover.tips())) {
            throw RecordFolder.damaged(file);
        }
        return records;
    }

    /** Spreads ids evenly over the buckets, and keeps their order. */
    static int bucketOf(Id record, int buckets) {
        return (int) ((Integer.toUnsignedLong(ByteBuffer.wrap(record.bytes()).getInt()) * buckets) >>> Integer.SIZE);
    }

    private Map<Id, Row> bucketOf(Id record) throws IOException {
        int bucket = bucketOf(record, cover.bucketEnds().size());
        Map<Integer, Map<Id, Row>> buckets = cache.get();
        if (buckets == null) {
            buckets = new HashMap<>();
            cache = new SoftReference<>(buckets);
        }
        Map<Id, Row> rows = buckets.get(bucket);
        if (rows == null) {
            rows = rowsIn(ByteBuffer.wrap(readBody(startOf(bucket), startOf(bucket + 1) - startOf(bucket))));
            buckets.put(bucket, rows);
        }
        return rows;
    }

    /** Rows that overlap could make gigabytes of a small file. */
    private void requireRoomFor(long recordBytes) throws CloisterException {
        if (recordBytes > cover.bodyLength()) {
            throw RecordFolder.damaged(file);
        }
    }

    private int startOf(int bucket) {
        return bucket == 0 ? 0 : cover.bucketEnds().get(bucket - 1) * ROW_BYTES;
    }

    private Map<Id, Row> rowsIn(ByteBuffer index) throws CloisterException {
        Map<Id, Row> rows = new LinkedHashMap<>();
        while (index.hasRemaining()) {
            Id record = Id.read(index);
            Row row = new Row(index.getInt(), index.getInt());
            if (row.offset() < 0
                    || row.length() < 0
                    || row.length() > Math.min(Preamble.MAX_LENGTH, cover.bodyLength() - row.offset())) {
                throw RecordFolder.damaged(file);
            }
            rows.put(record, row);
        }
        return rows;
    }

    private byte[] readBody(int offset, int length) throws IOException {
        try (SeekableByteChannel in = channelOf(file)) {
            return read(file, in, (long) bodyAt + offset, length);
        }
    }

    private static SeekableByteChannel channelOf(Path file) throws IOException {
        try {
            return Files.newByteChannel(file);
        } catch (NoSuchFileException e) {
            throw RecordFolder.notArrived(file);
        }
    }

    private static byte[] read(Path file, SeekableByteChannel in, long at, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        for (in.position(at); bytes.hasRemaining(); ) {
            if (in.read(bytes) < 0) {
                throw RecordFolder.notArrived(file);
            }
        }
        return bytes.array();
    }
}
