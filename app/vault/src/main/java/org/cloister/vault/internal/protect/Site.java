package org.cloister.vault.internal.protect;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.disk.Disk;

/**
 * Where one ledger is kept.
 *
 * @param folder the vault's
 * @param era what the owner's access list calls the ledger: each reset and each rekey starts another
 * @param anchors the profile's folder for this vault's anchors
 */
public record Site(Path folder, Id vault, Id era, Path anchors) {
    public static final String FOLDER = "protection";

    /** The TCTI of the TPM that this profile holds the ledger against, if any. */
    public Optional<String> tpm() throws IOException {
        return anchor().tpm();
    }

    /** Deletes the ledgers of all other eras from storage, and their anchors from the profile. */
    public void deleteOthers() throws IOException {
        for (Path own : List.of(stored(), anchors.resolve(name()))) {
            if (Files.isDirectory(Disk.parentOf(own), NOFOLLOW_LINKS)) {
                for (Path other : Disk.children(Disk.parentOf(own))) {
                    if (!other.getFileName().equals(own.getFileName())) {
                        Disk.deleteTree(other);
                    }
                }
            }
        }
    }

    Path stored() {
        return folder.resolve(FOLDER).resolve(name());
    }

    Anchor anchor() {
        return new Anchor(anchors.resolve(name()));
    }

    private String name() {
        return era.toString().substring(0, 32);
    }
}
