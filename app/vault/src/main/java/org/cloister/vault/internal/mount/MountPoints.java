package org.cloister.vault.internal.mount;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.disk.Disk;

/** Which folders a vault may be mounted on. */
public final class MountPoints {
    private static final int MAX_LINKS = 40;

    private MountPoints() {}

    /** The path without links, also if its end does not exist or is a dead mount. */
    public static Path real(Path path) throws IOException {
        return real(path.toAbsolutePath(), MAX_LINKS);
    }

    /** Clears a dead mount from a real path, and refuses one that a mount would harm or hide. */
    public static void prepare(Path folder, Path vault) throws IOException {
        MountTable.clearDead(row -> row.folder().equals(folder));
        if (folder.startsWith(vault)) {
            throw CloisterException.invalidInput(folder
                    + " is in the vault's own folder, where a sync client would upload the cleartext. Choose another.");
        } else if (MountTable.rows().stream().anyMatch(row -> row.folder().equals(folder))) {
            throw CloisterException.invalidInput(
                    "A vault is mounted on " + folder + " already. Lock it, or choose another folder.");
        } else if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)
                && (!Files.isDirectory(folder) || !Disk.children(folder).isEmpty())) {
            throw CloisterException.invalidInput(
                    folder + " is not an empty folder, and a mount would hide it. Name an empty or a new one.");
        }
    }

    private static Path real(Path path, int links) throws IOException {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            Path parent = path.getParent();
            if (parent == null || links == 0) {
                throw e;
            }
            return Files.isSymbolicLink(path)
                    ? real(parent.resolve(Files.readSymbolicLink(path)), links - 1)
                    : real(parent, links).resolve(Disk.nameOf(path)).normalize();
        }
    }
}
