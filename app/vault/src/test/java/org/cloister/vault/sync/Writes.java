package org.cloister.vault.sync;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.cloister.vault.internal.fs.Replacement;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Listing;
import org.cloister.vault.internal.model.VaultEntry;
import org.cloister.vault.internal.usecase.OpenVault;

/** Writes numbered lines into a vault, and knows which of them nobody has knowingly overwritten. */
final class Writes {
    /** Few, so that machines collide. The long one is stored shortened. */
    private static final List<String> FILES = List.of("a.txt", "b.txt", "long".repeat(45));

    private static final List<String> FOLDERS = List.of("/", "/", "/plans", "/plans/" + "deep".repeat(45));

    private final Random random;
    private final Set<String> live = new HashSet<>();
    private int count;

    Writes(Random random) {
        this.random = random;
    }

    /** Creates, appends to, overwrites or replaces a file, making its folder if need be. Returns the line. */
    String write(OpenVault vault) throws IOException {
        String folder = FOLDERS.get(random.nextInt(FOLDERS.size()));
        Path file = vault.fileSystem().getPath(folder, FILES.get(random.nextInt(FILES.size())));
        int manner = random.nextInt(3);
        String line = "write " + ++count;

        vault.files().mkdir(folder, true);
        List<String> old = Files.notExists(file) ? List.of() : Files.readAllLines(file);
        if (manner == 0 && !old.isEmpty()) {
            Files.writeString(file, line + "\n", APPEND);
        } else {
            if (manner == 1) {
                replace(file, line + "\n");
            } else {
                Files.writeString(file, line + "\n");
            }
            old.forEach(live::remove);
        }
        live.add(line);
        return line;
    }

    Set<String> live() {
        return live;
    }

    /** Reads all that can be read, by path. Whatever cannot has no lines, and must not be called damaged. */
    static Map<String, List<String>> readAll(OpenVault vault) throws IOException {
        Listing listing = vault.files().list("/", true);
        assertThat(listing.problems())
                .as("R6")
                .allMatch(problem -> Set.of(SYNCING, NO_ACCESS).contains(problem.reason()));
        Map<String, List<String>> files = new TreeMap<>();
        listing.problems().forEach(problem -> files.put(problem.message(), List.of()));
        for (VaultEntry entry : listing.entries()) {
            if (entry.type() == VaultEntry.Type.FILE) {
                files.put(entry.path(), Files.readAllLines(vault.fileSystem().getPath(entry.path())));
            }
        }
        return files;
    }

    /** Gives each conflict copy a name of its own, as someone must whose client does not send those. */
    static void renameConflictCopies(OpenVault vault, String suffix) throws IOException {
        List<VaultEntry> entries = new ArrayList<>(vault.files().list("/", true).entries());
        for (VaultEntry entry : entries.reversed()) {
            if (entry.conflictCopyOf() != null) {
                vault.files().move(entry.path(), entry.path() + suffix);
            }
        }
    }

    private static void replace(Path file, String text) throws IOException {
        try (Replacement next = ((VaultFileSystem) file.getFileSystem()).replace(file)) {
            next.write(ByteBuffer.wrap(text.getBytes()));
            next.commit(null);
        }
    }
}
