package org.cloister.crypto.internal.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Preamble;

/**
 * A folder of write-once records, each named after its id, as a sync client leaves it: with conflict copies,
 * placeholders, half-written files and litter. What it returns matches its id, and nothing more is known about it.
 */
public final class RecordFolder {
    private static final int ID_DIGITS = 2 * Id.BYTES;
    private static final String EXTENSION = ".rec";
    private static final int MAX_HELD_MIB = 64;

    /** Takes one record of many. */
    public interface Visitor {
        void visit(Id id, byte[] record) throws IOException;
    }

    private final Path folder;
    private final String prefix;

    /** The folders on the way here that storage could have replaced by a link. */
    private final List<Path> inStorage;

    /**
     * A folder inside a synced one. Whatever lists, writes or deletes refuses a link in its place (R5).
     *
     * @param prefix what the names start with, where several kinds share a folder
     */
    public RecordFolder(Path folder, String prefix) {
        this(folder, prefix, List.of(folder));
    }

    private RecordFolder(Path folder, String prefix, List<Path> inStorage) {
        this.folder = folder;
        this.prefix = prefix;
        this.inStorage = inStorage;
    }

    /** The very folder that the user has named, and may reach through a link of their own. */
    public static RecordFolder atTop(Path folder, String prefix) {
        return new RecordFolder(folder, prefix, List.of());
    }

    public RecordFolder below(String name) {
        Path inner = folder.resolve(name);
        return new RecordFolder(
                inner,
                prefix,
                Stream.concat(inStorage.stream(), Stream.of(inner)).toList());
    }

    public Path path() {
        return folder;
    }

    /** The files that claim each id. A folder that is not there holds none. */
    public SortedMap<Id, List<Path>> list() throws IOException {
        SortedMap<Id, List<Path>> claims = new TreeMap<>();
        for (Path file : files()) {
            claimOf(String.valueOf(file.getFileName()))
                    .ifPresent(id ->
                            claims.computeIfAbsent(id, _ -> new ArrayList<>(1)).add(file));
        }
        return claims;
    }

    /** The names of all its files, litter too. In a JVM that has just started this is far quicker than {@link #list}. */
    public Set<Path> names() throws IOException {
        Set<Path> names = new HashSet<>();
        for (Path file : files()) {
            names.add(file.getFileName());
        }
        return names;
    }

    private List<Path> files() throws IOException {
        requireNoLink();
        return Floods.list(folder);
    }

    /** Whether there are at least so many files of any kind. It looks at no more than that. */
    public boolean hasAtLeast(long files) throws IOException {
        return Floods.count(folder, files) == files;
    }

    /** Refuses a record that has not arrived whole as still syncing, and any other mismatch as damaged. */
    public byte[] read(Id id) throws IOException {
        try {
            return read(id, List.of(fileOf("", id)));
        } catch (CloisterException e) {
            return read(id, list().getOrDefault(id, List.of()));
        }
    }

    /** The same, from the files that {@link #list} found. One good copy is enough. */
    public byte[] read(Id id, List<Path> copies) throws IOException {
        Optional<Path> damaged = Optional.empty();
        for (Path copy : copies) {
            Optional<byte[]> content = contentOf(copy);
            if (content.isPresent() && Id.hash(content.get()).equals(id)) {
                return content.get();
            }
            if (content.isPresent() && !isStartOf(id, content.get())) {
                damaged = Optional.of(copy);
            }
        }
        if (damaged.isPresent()) {
            throw damaged(damaged.get());
        }
        throw notArrived(copies.isEmpty() ? fileOf("", id) : copies.getFirst());
    }

    /**
     * Shows each record that can be read, in order of id, and holds none. Why the others cannot is {@linkplain
     * Obstacles#note noted} in {@code unread}.
     */
    public void readEach(List<CloisterException> unread, Visitor visitor) throws IOException {
        for (Map.Entry<Id, List<Path>> claim : list().entrySet()) {
            byte[] record;
            try {
                record = read(claim.getKey(), claim.getValue());
            } catch (CloisterException e) {
                Obstacles.note(unread, e);
                continue;
            }
            visitor.visit(claim.getKey(), record);
        }
    }

    /** The same all at once, for a folder that is small unless it has been flooded, which is refused. */
    public SortedMap<Id, byte[]> readAll(List<CloisterException> unread) throws IOException {
        SortedMap<Id, byte[]> records = new TreeMap<>();
        AtomicLong bytes = new AtomicLong();
        readEach(unread, (id, record) -> {
            if (bytes.addAndGet(record.length) > MAX_HELD_MIB << 20) {
                throw Floods.refusal(folder, MAX_HELD_MIB + " MiB of records");
            }
            records.put(id, record);
        });
        return records;
    }

    /** Deletes every copy of these records, durably. */
    public void delete(Collection<Id> ids) throws IOException {
        SortedMap<Id, List<Path>> claims = list();
        claims.keySet().retainAll(ids);
        if (claims.isEmpty()) {
            return;
        }
        for (List<Path> copies : claims.values()) {
            DurableFiles.delete(copies);
        }
        sync();
    }

    /** Deletes the folder itself, unless anything is left in it. */
    public void deleteIfEmpty() throws IOException {
        requireNoLink();
        try {
            Files.deleteIfExists(folder);
        } catch (FileSystemException e) {
            // A sync client's litter keeps the folder.
        }
    }

    /** Writes a record that survives a power cut once this returns. */
    public void write(byte[] record) throws IOException {
        write("", record);
    }

    /** The label stands before the id in the name. It is for people, and is not read back. */
    public void write(String label, byte[] record) throws IOException {
        requireNoLink();
        DurableFiles.write(fileOf(label, Id.hash(record)), record);
    }

    /** Writes one record of many; {@link #sync} makes them all durable. */
    public void add(byte[] record) throws IOException {
        add(record, true);
    }

    /** Writes a spare copy, which a power cut may lose or tear. */
    public void addSpare(byte[] record) throws IOException {
        add(record, false);
    }

    /** Whether a file has this record's own name. It says nothing of what the file holds. */
    public boolean has(Id id) {
        return Files.exists(fileOf("", id));
    }

    public void sync() throws IOException {
        DurableFiles.syncFolder(folder);
    }

    private void add(byte[] record, boolean sync) throws IOException {
        requireNoLink();
        DurableFiles.createFolders(folder);
        DurableFiles.replace(fileOf("", Id.hash(record)), record, sync);
    }

    private void requireNoLink() throws CloisterException {
        for (Path each : inStorage) {
            DurableFiles.requireNoLink(each);
        }
    }

    private Path fileOf(String label, Id id) {
        return folder.resolve(prefix + label + id + EXTENSION);
    }

    private Optional<Id> claimOf(String name) {
        boolean ours = name.startsWith(isPlaceholder(name) ? "." + prefix : prefix) && !name.endsWith(".tmp");
        return ours ? idIn(name) : Optional.empty();
    }

    /** The first 64 hexadecimal digits in a row. Every change lists the log, and a pattern took most of that time. */
    private static Optional<Id> idIn(String name) {
        int run = 0;
        for (int end = 1; end <= name.length(); end++) {
            char c = name.charAt(end - 1);
            run = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f') ? run + 1 : 0;
            if (run == ID_DIGITS) {
                return Optional.of(Id.parse(name.substring(end - run, end)));
            }
        }
        return Optional.empty();
    }

    static CloisterException damaged(Path file) {
        return CloisterException.damaged(
                "The file " + file + " is damaged. Restore it from a backup, or from your sync service's history.");
    }

    static CloisterException notArrived(Path file) {
        return CloisterException.syncing(
                "The file " + file + " has not arrived whole. Let its folder finish syncing, then try again.");
    }

    public static boolean isPlaceholder(String name) {
        return name.startsWith(".") && name.endsWith(".icloud");
    }

    /** Empty for whatever is not an ordinary file: opening a planted pipe or link could hang, or leave the folder. */
    private static Optional<byte[]> contentOf(Path file) throws IOException {
        if (isPlaceholder(String.valueOf(file.getFileName())) || !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            return Optional.empty();
        }
        return DurableFiles.readIfPresent(file);
    }

    /** Whether a download may still be under way: the file is short, and it is not its length field that was hit. */
    private static boolean isStartOf(Id id, byte[] content) {
        if (content.length < Preamble.BYTES) {
            return true;
        }
        return Preamble.of(content)
                .filter(claimed -> claimed.length() > content.length && claimed.length() <= Preamble.MAX_LENGTH)
                .map(claimed -> new Preamble(claimed.version(), claimed.kind(), content.length))
                .map(actual -> actual.writeTo(ByteBuffer.wrap(content.clone())).array())
                .filter(mended -> !Id.hash(mended).equals(id))
                .isPresent();
    }
}
