package org.cloister.vault.internal.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
        Optional<byte[]> record =
                Files.isDirectory(folder) ? DurableFiles.readIfPresent(fileOf(place)) : Optional.empty();
        if (record.isEmpty()) {
            return Optional.empty();
        }
        Fields fields = Fields.of(Kind.PLACE, record.get());
        Optional<Id> vault = fields.has(1) ? Optional.of(fields.id(1)) : Optional.empty();
        fields.check(fields.text(2).equals(nameOf(place)));
        return fields.end(vault);
    }

    /** Whether any vault has been opened there, of either mode. */
    public boolean isKnown(Path place) throws IOException {
        return Files.exists(fileOf(place));
    }

    /** A {@code v1} vault has no id. */
    public void pin(Path place, @Nullable Id vault) throws IOException {
        DurableFiles.write(
                fileOf(place),
                new Draft(Kind.PLACE).id(1, vault).text(2, nameOf(place)).unsigned());
    }

    /** Returns whether anything was pinned there. */
    public boolean forget(Path place) throws IOException {
        boolean wasPinned = Files.isDirectory(folder) && Files.deleteIfExists(fileOf(place));
        if (wasPinned) {
            DurableFiles.syncFolder(folder);
        }
        return wasPinned;
    }

    private Path fileOf(Path place) throws IOException {
        return folder.resolve(Id.hash(nameOf(place).getBytes(UTF_8)) + ".rec");
    }

    /** The last name is not resolved: storage could swap the vault's folder for a link to another vault. */
    private static String nameOf(Path place) throws IOException {
        Path path = place.toAbsolutePath().normalize();
        Path parent = path.getParent();
        Path name = path.getFileName();
        if (parent == null || name == null || !Files.isDirectory(parent)) {
            return path.toString();
        }
        return parent.toRealPath().resolve(name).toString();
    }
}
