package org.cloister.vault.internal.rekey;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.VaultFileSystem;

/** Finds a tree's folders by id. */
final class FolderMap {
    private FolderMap() {}

    /** The path of each sound folder, parents first. A folder that has two names is there once. */
    static SequencedMap<String, Path> of(VaultFileSystem vault) throws IOException {
        ContentFolders folders = new ContentFolders(vault);
        SequencedMap<String, Path> paths = new LinkedHashMap<>();
        for (Deque<Path> next = new ArrayDeque<>(List.of(vault.getPath("/"))); !next.isEmpty(); ) {
            Transfer.checkCancelled();
            Path folder = next.remove();
            if (paths.putIfAbsent(folders.idOf(folder), folder) == null) {
                for (Entry entry : vault.list(folder)) {
                    if (entry.kind() == Kind.FOLDER && entry.problem() == null) {
                        next.add(entry.path());
                    }
                }
            }
        }
        return paths;
    }
}
