package org.cloister.vault.internal.disk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.log.TeamFolder;

/** Keeps keys out of the folders that are known to be in storage: those of vaults and teams. */
public final class Synced {
    private Synced() {}

    /** Refuses a place for a file with a key in it, however links lead there. The file's folder must exist. */
    public static void requireOutside(Path file) throws IOException {
        for (Path folder = Disk.parentOf(file).toRealPath(); folder != null; folder = folder.getParent()) {
            if (isVault(folder) || isTeam(folder)) {
                throw CloisterException.invalidInput(file + " would be synced with " + folder
                        + ", and others could get at the key in it. Choose a place outside that folder.");
            }
        }
    }

    /** Going by file names alone. */
    public static boolean isVault(Path folder) {
        return Files.isDirectory(folder.resolve("d"))
                && (Files.exists(folder.resolve("vault.cryptomator"))
                        || Files.exists(folder.resolve("masterkey.cryptomator")));
    }

    /** Going by file names alone. */
    public static boolean isTeam(Path folder) throws IOException {
        return Files.isDirectory(folder.resolve("log"))
                && Files.isReadable(folder)
                && !new TeamFolder(folder).allegedTeams().isEmpty();
    }
}
