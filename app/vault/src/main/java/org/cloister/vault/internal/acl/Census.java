package org.cloister.vault.internal.acl;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.NotLinkException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cloister.crypto.CloisterException;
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
    /** Refuses a tree of which a part cannot be read, or goes away: that part could refer to anything. */
    static Census of(VaultFileSystem files) throws IOException {
        return take(files, true);
    }

    /** For a vault that is being changed. It passes over what it cannot read, so nothing may be deleted on its word. */
    static Census roughly(VaultFileSystem files) throws IOException {
        return take(files, false);
    }

    private static Census take(VaultFileSystem files, boolean isExact) throws IOException {
        Census census = new Census(new HashSet<>(), new HashSet<>(), new ArrayList<>());
        Deque<Path> next = new ArrayDeque<>(List.of(files.getPath("/")));
        while (!next.isEmpty()) {
            try {
                census.count(files, next.remove(), next);
            } catch (NoSuchFileException | NotDirectoryException | NotLinkException | CloisterException e) {
                if (isExact) {
                    throw e;
                }
            }
        }
        return census;
    }

    private void count(VaultFileSystem files, Path folder, Deque<Path> next) throws IOException {
        Depth.check(folder);
        String id = new ContentFolders(files).idOf(folder);
        if (!rules.add(Rules.keyOfFolder(id))) {
            return; // A second name of a folder.
        }
        for (Entry entry : files.list(folder)) {
            if (entry.problem() != null) {
                throw entry.problem();
            } else if (entry.kind() == Kind.FOLDER) {
                next.add(entry.path());
            } else {
                rules.add(Rules.keyOfFile(id, entry.path()));
                Pointer.of(files, entry).ifPresent(pointer -> {
                    contents.add(pointer.target());
                    deduplicated.add(entry.path());
                });
            }
        }
    }
}
