package org.cloister.vault.internal.acl;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.Depth;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.Pointer;
import org.cloister.vault.internal.fs.VaultFileSystem;

/**
 * Which rules and shared contents a vault's entries refer to. It is found by walking the vault, since a stored count would
 * go wrong in a crash or a sync conflict. It is exact only if nothing was moved meanwhile.
 */
record Census(Set<Id> rules, Set<String> contents, List<Path> deduplicated) {
    /** Refuses a tree of which a part cannot be read: that part could refer to anything. */
    static Census of(VaultFileSystem files) throws IOException {
        Census census = new Census(new HashSet<>(), new HashSet<>(), new ArrayList<>());
        Deque<Path> next = new ArrayDeque<>(List.of(files.getPath("/")));
        while (!next.isEmpty()) {
            Path folder = next.remove();
            Depth.check(folder);
            String id = new ContentFolders(files).idOf(folder);
            for (Entry entry : census.rules.add(Rules.keyOfFolder(id)) ? files.list(folder) : List.<Entry>of()) {
                if (entry.problem() != null) {
                    throw entry.problem();
                } else if (entry.kind() == Kind.FOLDER) {
                    next.add(entry.path());
                } else {
                    census.rules.add(Rules.keyOfFile(id, entry.path()));
                    Pointer.of(files, entry).ifPresent(pointer -> {
                        census.contents.add(pointer.target());
                        census.deduplicated.add(entry.path());
                    });
                }
            }
        }
        return census;
    }
}
