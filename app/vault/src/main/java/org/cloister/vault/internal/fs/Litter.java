package org.cloister.vault.internal.fs;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cloister.vault.internal.disk.Disk;
import org.jspecify.annotations.Nullable;

/** What is left in storage of an empty folder once its name has gone: its content folder, and what that held. */
record Litter(@Nullable Path folder, List<Path> files) {
    static final Litter NONE = new Litter(null, List.of());

    /** None but for a sound folder. It is noted before the check, so no late arrival is among it. */
    static Litter ofEmptyFolder(Tree tree, Node node, VaultPath path) throws IOException {
        if (node.folder() == null || node.fault() != null) {
            return NONE;
        }
        List<Path> files = Disk.children(node.folder().stored());
        if (!tree.scan(node.folder()).isEmpty()) {
            throw new DirectoryNotEmptyException(path.toString());
        }
        return new Litter(node.folder().stored(), files);
    }

    /** The content folder stays if anything has arrived in it since. */
    void delete() throws IOException {
        for (Path file : files) {
            Disk.deleteTree(file);
        }
        if (folder != null && Disk.children(folder).isEmpty()) {
            Files.delete(folder);
        }
    }
}
