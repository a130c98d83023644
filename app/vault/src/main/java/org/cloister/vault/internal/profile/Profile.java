package org.cloister.vault.internal.profile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.keyring.KeyringFolder;

/** The folder of one person's local state on one machine. Unlike storage, it is trusted. */
public record Profile(Path home) {
    /** Makes the folder, for its user alone, if it is not there. Call it before anything is written into it. */
    public void create() throws IOException {
        if (!Files.isDirectory(home)) {
            DurableFiles.createFolders(Disk.parentOf(home));
            if (Disk.isPosix(home)) {
                Files.createDirectories(
                        home, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } else {
                Files.createDirectories(home);
            }
            DurableFiles.syncFolder(Disk.parentOf(home));
        }
    }

    Path keyFile() {
        return home.resolve("key.rec");
    }

    Path auditorKeyFile() {
        return home.resolve("auditor.rec");
    }

    public Path teams() {
        return home.resolve("teams");
    }

    /** The access lists of a vault that this profile has seen (R7). */
    public KeyringFolder seenOf(Id vault) {
        return new KeyringFolder(home.resolve("vaults").resolve(vault.toString()));
    }

    public Places places() {
        return new Places(home.resolve("places"));
    }
}
