package org.cloister.crypto.internal.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.record.Id;

/** One reading of every record in a folder, which goes on past those that cannot be read. */
public final class RecordCheck {
    private final RecordFolder folder;
    private final SortedMap<Id, List<Path>> claims;
    private final SortedMap<Id, Finding> unread = new TreeMap<>();

    public RecordCheck(RecordFolder folder) throws IOException {
        this(folder, folder.list());
    }

    /** Reads only these of the folder's files. */
    public RecordCheck(RecordFolder folder, SortedMap<Id, List<Path>> claims) throws IOException {
        this.folder = folder;
        this.claims = claims;
        for (Id id : claims.keySet()) {
            try {
                read(id);
            } catch (CloisterException e) {
                unread.put(id, Finding.of(pathOf(id), e));
            }
        }
    }

    public boolean has(Id id) {
        return claims.containsKey(id) && !unread.containsKey(id);
    }

    /** The records that match their ids. */
    public List<Id> whole() {
        return claims.keySet().stream().filter(this::has).toList();
    }

    public byte[] read(Id id) throws IOException {
        return folder.read(id, filesOf(id));
    }

    /** The file of a record, or its folder if it has none. */
    public Path pathOf(Id id) {
        return filesOf(id).stream().findFirst().orElse(folder.path());
    }

    /** One for each record that has no good copy. */
    public List<Finding> findings() {
        return List.copyOf(unread.values());
    }

    public Finding ignored(Id id) {
        return Finding.Kind.IGNORED.at(
                pathOf(id),
                pathOf(id)
                        + " is forged, is a newer Cloister's, or rests on a record that is not here. It is ignored.");
    }

    /** A finding if a profile has kept records that are not whole here (R7). */
    public Optional<Finding> behind(RecordFolder kept, String message) throws IOException {
        return hasAllOf(kept) ? Optional.empty() : Optional.of(Finding.Kind.BEHIND.at(folder.path(), message));
    }

    public boolean hasAllOf(RecordFolder kept) throws IOException {
        return kept.list().keySet().stream().allMatch(this::has);
    }

    /** The files that cannot be read, less those of the named records and placeholders, which only need downloading. */
    public List<Path> strays(Set<Id> named) {
        return unread.keySet().stream()
                .filter(id -> !named.contains(id))
                .map(this::filesOf)
                .filter(files -> files.stream().noneMatch(RecordCheck::isPlaceholder))
                .flatMap(List::stream)
                .toList();
    }

    /** Writes a record that is not whole here, and keeps its bad copies. Returns false if it is here. */
    public boolean putBack(String label, byte[] record, SetAside aside) throws IOException {
        Id id = Id.hash(record);
        if (has(id)) {
            return false;
        }
        for (Path bad : filesOf(id)) {
            if (!isPlaceholder(bad)) {
                aside.preserve(bad);
            }
        }
        folder.write(label, record);
        return true;
    }

    private List<Path> filesOf(Id id) {
        return claims.getOrDefault(id, List.of());
    }

    private static boolean isPlaceholder(Path file) {
        return RecordFolder.isPlaceholder(String.valueOf(file.getFileName()));
    }
}
