package org.cloister.vault.internal.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.jspecify.annotations.Nullable;

/** Which vault a profile has found in which folder, so that storage cannot put another in its place. */
public final class Places {
    private static final int MAX_LINKS = 40;

    private final Path folder;

    Places(Path folder) {
        this.folder = folder;
    }

    /** The {@code sgx} vault that is pinned there. */
    public Optional<Id> vaultAt(Path place) throws IOException {
        String name = nameOf(place);
        Optional<byte[]> record =
                Files.isDirectory(folder) ? DurableFiles.readIfPresent(fileOf(name)) : Optional.empty();
        if (record.isEmpty()) {
            return Optional.empty();
        }
        Fields fields = Fields.of(Kind.PLACE, record.get());
        Optional<Id> vault = fields.has(1) ? Optional.of(fields.id(1)) : Optional.empty();
        fields.check(fields.text(2).equals(name));
        return fields.end(vault);
    }

    /** Whether any vault has been opened there, of either mode. */
    public boolean isKnown(Path place) throws IOException {
        return Files.exists(fileOf(nameOf(place)));
    }

    /** A {@code v1} vault has no id. */
    public void pin(Path place, @Nullable Id vault) throws IOException {
        String name = nameOf(place);
        DurableFiles.write(
                fileOf(name), new Draft(Kind.PLACE).id(1, vault).text(2, name).unsigned());
    }

    /** Returns whether anything was pinned there. A vault to which a link there leads keeps a pin of its own. */
    public boolean forget(Path place) throws IOException {
        boolean wasPinned = Files.isDirectory(folder) && Files.deleteIfExists(fileOf(nameOf(place)));
        if (wasPinned) {
            DurableFiles.syncFolder(folder);
        }
        return wasPinned;
    }

    /** Forgets a place that holds no vault, under each of its names. */
    public void vacate(Path place) throws IOException {
        if (forget(place)) {
            vacate(place);
        }
    }

    private Path fileOf(String name) {
        return folder.resolve(Id.hash(name.getBytes(UTF_8)) + ".rec");
    }

    /**
     * Storage could swap any folder on the path for a link that leads to another vault. So no link is followed once the
     * path is one that has a pin.
     */
    private String nameOf(Path place) throws IOException {
        List<String> spellings = spellingsOf(place);
        return spellings.stream()
                .filter(name -> Files.exists(fileOf(name)))
                .findFirst()
                .orElse(spellings.getLast());
    }

    /** The path as it is given, then after each link that is followed, and last with its real parent. */
    private static List<String> spellingsOf(Path place) throws IOException {
        Path path = place.toAbsolutePath().normalize();
        List<String> spellings = new ArrayList<>();
        for (Path hop = path; hop != null && spellings.size() <= MAX_LINKS; hop = pastFirstLink(hop)) {
            spellings.add(hop.toString());
        }
        Path parent = path.getParent();
        if (parent != null && Files.isDirectory(parent)) {
            spellings.add(parent.toRealPath().resolve(parent.relativize(path)).toString());
        }
        return spellings;
    }

    /** Null if no name but the last is a link. */
    private static @Nullable Path pastFirstLink(Path path) throws IOException {
        Path link = null;
        for (Path start = path.getParent(); start != null; start = start.getParent()) {
            if (Files.isSymbolicLink(start)) {
                link = start;
            }
        }
        return link == null
                ? null
                : link.resolveSibling(Files.readSymbolicLink(link))
                        .resolve(link.relativize(path))
                        .normalize();
    }
}
