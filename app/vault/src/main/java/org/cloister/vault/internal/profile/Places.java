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

    /** Returns whether anything was pinned there. */
    public boolean forget(Path place) throws IOException {
        boolean wasPinned = false;
        for (String name : spellingsOf(place)) {
            wasPinned |= Files.isDirectory(folder) && Files.deleteIfExists(fileOf(name));
        }
        if (wasPinned) {
            DurableFiles.syncFolder(folder);
        }
        return wasPinned;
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

    /** The path as it is given, and then with more and more of its start resolved, but never its last name. */
    private static List<String> spellingsOf(Path place) throws IOException {
        Path path = place.toAbsolutePath().normalize();
        List<String> spellings = new ArrayList<>();
        for (Path start = path.getParent(); start != null; start = start.getParent()) {
            if (Files.isDirectory(start)) {
                spellings.add(start.toRealPath().resolve(start.relativize(path)).toString());
            }
        }
        spellings.add(path.toString());
        return spellings.reversed();
    }
}
