package org.cloister.vault.internal.acl;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.VaultFileSystem;

/** Steps that must have reached the disk before the next one is taken. */
final class Durably {
    private Durably() {}

    /** Makes a move to or from this path, or its deletion, outlast a power cut. The file system alone does not. */
    static void sync(VaultFileSystem vault, Path path) throws IOException {
        Path folder = vault.entry(Disk.parentOf(path)).attributes().fileKey();
        Optional<Path> holder = vault.find(path)
                .filter(entry -> entry.kind() != Kind.FOLDER)
                .map(Entry::attributes)
                .map(file -> Disk.parentOf(file.fileKey()))
                .filter(parent -> !parent.equals(folder));
        // The folder first: a payload must not be durably in a holder that is not.
        DurableFiles.syncFolder(folder);
        if (holder.isPresent()) {
            DurableFiles.syncFolder(holder.get());
        }
    }

    /** Makes a folder in the reserved one, and that too, unless they are there. The caller holds the lock. */
    static void makeReserved(VaultFileSystem whole, String folder) throws IOException {
        Path inner = whole.getPath(folder);
        for (Path each : new Path[] {Disk.parentOf(inner), inner}) {
            if (whole.find(each).isEmpty()) {
                Files.createDirectory(each);
            }
        }
    }
}
