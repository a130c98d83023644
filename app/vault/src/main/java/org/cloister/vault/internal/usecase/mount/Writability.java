package org.cloister.vault.internal.usecase.mount;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Failures;
import org.cloister.vault.internal.mount.Notices;
import org.cloister.vault.internal.usecase.OpenVault;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a mount read-only for as long as its disk or its keys stand in the way, and says so. It writes nothing. A disk
 * counts only until it has once been writable: after that, deleting files must stay possible when it fills.
 */
final class Writability {
    /** Less than this takes no folder and no new key. */
    private static final long LEAST_FREE_BYTES = 64 * 1024;

    private final OpenVault vault;
    private final VaultFileSystem files;
    private final boolean readOnly;
    private final Notices notices;
    private boolean diskWasWritable;
    private volatile @Nullable String obstacle;

    Writability(OpenVault vault, VaultFileSystem files, boolean wantedReadOnly, Notices notices) throws IOException {
        this.vault = vault;
        this.files = files;
        this.readOnly = files.isReadOnly();
        this.notices = notices;
        if (readOnly) {
            try {
                files.checkWritable();
            } catch (CloisterException refusal) {
                obstacle = refusal.getMessage();
            }
            if (!wantedReadOnly) {
                notices.tell("The vault is read-only. " + obstacle);
            }
        }
    }

    /** Null if the vault could be written when last looked at. */
    @Nullable
    String obstacle() {
        return obstacle;
    }

    /** Looks again, for one thread at a time. Gives the refusal if the vault's member has lost access. */
    Optional<CloisterException> update() {
        Optional<CloisterException> found;
        try {
            found = vault.poll();
            if (found.isEmpty() && !diskWasWritable && !readOnly) {
                found = ofDisk(files.storage());
                diskWasWritable = found.isEmpty();
            }
        } catch (IOException e) {
            found = Optional.of(CloisterException.syncing(Failures.describe(e)));
        }
        Optional<CloisterException> removal = found.filter(why -> why.reason() == CloisterException.Reason.NO_ACCESS);
        found = found.or(vault::restriction);
        files.suspendChanges(diskWasWritable ? null : found.orElse(null));
        String now = found.map(CloisterException::getMessage).orElse(null);
        if (!readOnly && removal.isEmpty() && !Objects.equals(now, obstacle)) {
            notices.tellAgain(
                    now == null ? "The vault can be written again." : "The vault is read-only for now. " + now);
            obstacle = now;
        }
        return removal;
    }

    private static Optional<CloisterException> ofDisk(Path storage) throws IOException {
        FileStore disk = Files.getFileStore(storage);
        if (!Files.isWritable(storage)) {
            return Optional.of(CloisterException.invalidInput("Its folder is on a read-only disk, or closed to you."));
        } else if (disk.getTotalSpace() > 0 && disk.getUsableSpace() < LEAST_FREE_BYTES) {
            return Optional.of(CloisterException.invalidInput("Its disk is full. Free some space."));
        }
        return Optional.empty();
    }
}
