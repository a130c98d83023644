package org.cloister.vault.internal.fs;

import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.cloister.crypto.CloisterException;
import org.jspecify.annotations.Nullable;

/**
 * One entry as storage has it.
 *
 * @param entry what stands in the parent's content folder: the payload itself, or its holder
 * @param stored the attributes of {@link #attributesPath}
 * @param folder set for a folder whose id could be read, even if it has a fault
 * @param copyOf for a conflict copy, the name that it competes for
 */
record Node(
        String name,
        Kind kind,
        Path entry,
        Path payload,
        BasicFileAttributes stored,
        @Nullable Folder folder,
        @Nullable Fault fault,
        @Nullable String copyOf) {

    Node listedAs(String listedName, @Nullable String original) {
        return new Node(listedName, kind, entry, payload, stored, folder, fault, original);
    }

    Node with(Fault found) {
        return new Node(name, kind, entry, payload, stored, null, found, copyOf);
    }

    /** As in CryptoFS, a folder has the times and permissions of its content folder. */
    Path attributesPath() {
        return folder != null && fault == null ? folder.stored() : payload;
    }

    /** Whether an earlier look found damage here, and nothing has arrived since. A missing entry has its folder's attributes. */
    boolean isStillDamaged(@Nullable Node earlier) {
        return earlier != null
                && earlier.fault != null
                && earlier.payload.equals(payload)
                && Objects.equals(earlier.stored.fileKey(), stored.fileKey())
                && (stored.isDirectory() || earlier.stored.lastModifiedTime().equals(stored.lastModifiedTime()));
    }

    Node requireSound(Path path) throws CloisterException {
        if (fault != null) {
            throw fault.at(path);
        }
        return this;
    }
}
