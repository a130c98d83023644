package org.cloister.crypto.internal.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Preamble;
import org.cloister.crypto.internal.record.SignedRecord;

/** The bytes of a {@link Pack}. The same records make the same file, so two machines that pack at once agree. */
public final class PackDraft {
    private static final int ROWS_PER_BUCKET = 32;

    /** It leaves room for one more record and for the cover. */
    private static final long FULL_BODY_BYTES = Pack.MAX_BYTES - Pack.ROW_BYTES - 2L * Preamble.MAX_LENGTH;

    private final String name;
    private final byte[] bytes;

    private PackDraft(boolean isArchive, Collection<SignedRecord> links, Map<Id, byte[]> objects) {
        NavigableMap<Id, byte[]> records = new TreeMap<>(objects);
        NavigableSet<Id> tips = new TreeSet<>();
        NavigableSet<Id> follows = new TreeSet<>();
        LongSummaryStatistics heights = new LongSummaryStatistics();
        for (SignedRecord link : links) {
            records.put(link.id(), link.bytes());
            tips.add(link.id());
            follows.addAll(link.parents());
            heights.accept(link.height());
        }
        tips.removeAll(follows);
        follows.removeIf(records::containsKey);
        long highest = Math.max(0, heights.getMax());
        int bodyLength = Math.toIntExact(records.values().stream()
                .mapToLong(record -> Pack.ROW_BYTES + (long) record.length)
                .sum());
        List<Integer> bucketEnds = bucketEndsOf(records.keySet());
        Function<Id, byte[]> coverFor = body -> new Cover(
                        isArchive,
                        heights.getMin(),
                        highest,
                        List.copyOf(tips),
                        List.copyOf(follows),
                        bodyLength,
                        body,
                        bucketEnds)
                .bytes();
        // The body is laid out in place, since a large group's is tens of megabytes.
        int coverLength = coverFor.apply(Id.of(new byte[Id.BYTES])).length;
        bytes = new byte[coverLength + bodyLength];
        layOut(records, ByteBuffer.wrap(bytes).slice(coverLength, bodyLength));
        byte[] cover = coverFor.apply(Id.hash(bytes, coverLength, bodyLength));
        System.arraycopy(cover, 0, bytes, 0, coverLength);
        name = String.format(Locale.ROOT, "%010d-%s%s", highest, Id.hash(cover), Pack.EXTENSION);
    }

    /** History, kept for good. Each of the links must be followed by one that stays outside any archive. */
    public static PackDraft archive(Collection<SignedRecord> links, Map<Id, byte[]> objects) {
        return new PackDraft(true, links, objects);
    }

    /**
     * Writes history as so many archives that none is too large to be read, and returns their files. Objects come
     * first and then the links from the lowest up, so a crash leaves no archived link without what it rests on.
     */
    public static List<Path> writeArchives(Collection<SignedRecord> links, Map<Id, byte[]> objects, Path folder)
            throws IOException {
        Queue<Map.Entry<Id, byte[]>> objectsLeft = new ArrayDeque<>(new TreeMap<>(objects).entrySet());
        Queue<SignedRecord> linksLeft = new PriorityQueue<>(
                Comparator.comparingLong(SignedRecord::height).thenComparing(SignedRecord::id));
        linksLeft.addAll(links);
        List<Path> files = new ArrayList<>();
        while (!objectsLeft.isEmpty() || !linksLeft.isEmpty()) {
            Map<Id, byte[]> someObjects = new HashMap<>();
            List<SignedRecord> someLinks = new ArrayList<>();
            long body = 0;
            while (body < FULL_BODY_BYTES && !objectsLeft.isEmpty()) {
                Map.Entry<Id, byte[]> object = objectsLeft.remove();
                someObjects.put(object.getKey(), object.getValue());
                body += Pack.ROW_BYTES + object.getValue().length;
            }
            while (body < FULL_BODY_BYTES && !linksLeft.isEmpty()) {
                someLinks.add(linksLeft.remove());
                body += Pack.ROW_BYTES + someLinks.getLast().bytes().length;
            }
            files.add(archive(someLinks, someObjects).writeTo(folder));
        }
        return files;
    }

    /** One link with objects that it names, so that those are never stored without it. */
    public static PackDraft parcel(SignedRecord link, Map<Id, byte[]> objects) {
        return new PackDraft(false, List.of(link), objects);
    }

    /** Not a copy: the caller must leave it as it is. */
    public byte[] bytes() {
        return bytes;
    }

    public Path fileIn(Path folder) {
        return folder.resolve(name);
    }

    /** Returns the file, which survives a power cut from now on. */
    public Path writeTo(Path folder) throws IOException {
        Path file = fileIn(folder);
        DurableFiles.write(file, bytes);
        return file;
    }

    /** Writes a spare copy, which a power cut may lose or tear. */
    public void writeSpareTo(Path folder) throws IOException {
        DurableFiles.createFolders(folder);
        DurableFiles.replace(fileIn(folder), bytes, false);
    }

    private static void layOut(NavigableMap<Id, byte[]> records, ByteBuffer body) {
        int offset = records.size() * Pack.ROW_BYTES;
        for (Map.Entry<Id, byte[]> record : records.entrySet()) {
            byte[] content = record.getValue();
            body.put(record.getKey().bytes()).putInt(offset).putInt(content.length);
            body.put(offset, content);
            offset += content.length;
        }
    }

    private static List<Integer> bucketEndsOf(Collection<Id> ids) {
        int[] ends = new int[1 + ids.size() / ROWS_PER_BUCKET];
        ids.forEach(id -> ends[Pack.bucketOf(id, ends.length)]++);
        for (int i = 1; i < ends.length; i++) {
            ends[i] += ends[i - 1];
        }
        return Arrays.stream(ends).boxed().toList();
    }
}
