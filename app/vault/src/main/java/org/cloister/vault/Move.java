package org.cloister.vault;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.cloister.vault.files.Progress;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.keyring.AccessList.Phase;
import org.cloister.vault.internal.keyring.Keyring;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.keyring.Passwords;
import org.cloister.vault.internal.rekey.Mirror;
import org.cloister.vault.internal.rekey.NextKeys;
import org.cloister.vault.internal.rekey.RootKey;
import org.cloister.vault.internal.rekey.Salvage;
import org.cloister.vault.internal.v1.KeyFile;

/**
 * Moves a whole vault to new keys (R14). Writers are stopped, a second tree is built, one write makes the new keys the
 * vault's, and only then is the old tree cleared away. So at every moment one password opens one whole tree (R8).
 */
final class Move {
    private final Workspace workspace;
    private final Path folder;
    private final Generations generations;
    private final NextKeys waiting;

    Move(Workspace workspace, Path folder, Generations generations) {
        this.workspace = workspace;
        this.folder = folder;
        this.generations = generations;
        this.waiting = new NextKeys(folder);
    }

    /** Goes as far as making the new keys the vault's. A failure before that undoes it all; an interrupt does not. */
    Progress start(Generation present, VaultMode mode, Password newPassword, Consumer<Progress> listener)
            throws IOException {
        Mirror mirror = new Mirror(present.files());
        present.enter(Phase.FROZEN);
        try (Generation next = undoingOnFailure(present, () -> generations.next(present, mode, newPassword))) {
            Progress copied = undoingOnFailure(present, () -> {
                try {
                    return mirror.copyTo(next.files(), listener);
                } catch (IOException e) {
                    if (!Thread.currentThread().isInterrupted()) {
                        mirror.discard(next.files());
                    }
                    throw e;
                }
            });
            commit(present, next);
            return copied;
        }
    }

    /**
     * Clears away the old keys' files, and whatever has arrived under retired keys since. It can be run at any time.
     *
     * @return what was put in {@code lost+found}
     */
    List<String> finish(Generation present) throws IOException {
        boolean wasUnderWay = generations.isNext(present.key());
        if (present.keyring().isPresent()) {
            present.keyring().get().prepareToWrite();
        } else if (wasUnderWay && !generations.unlocker().v1KeyFolder().equals(folder)) {
            waiting.installV1();
        }
        Salvage salvage = new Salvage(present.files());
        generations.eachRetired(present, retired -> {
            dropPassword(retired);
            salvage.clear(retired.files());
        });
        if (wasUnderWay || (waiting.exist() && waiting.retired().list().isEmpty())) {
            waiting.delete();
        }
        return salvage.found();
    }

    private void commit(Generation present, Generation next) throws IOException {
        generations.retiredFolder().write(present.key().retireUnder(next.key(), workspace.engine()));
        if (next.keyring().isEmpty()) {
            present.enter(Phase.ENDED);
            if (present.key() instanceof RootKey.Master old) {
                for (Path copy : KeyFile.spareCopies(folder, old.secret().expose())) {
                    Disk.deleteTree(copy);
                }
            }
            waiting.installV1();
            return;
        }
        KeyringFolder.ofVault(folder).takeIn(waiting.keyring());
        if (present.keyring().isPresent()) {
            present.keyring()
                    .get()
                    .ownership()
                    .handOver(next.keyring().get().keyring().place().vault());
        }
    }

    private static void dropPassword(Generation retired) throws IOException {
        if (retired.keyring().isPresent()) {
            Keyring.Place place = retired.keyring().get().keyring().place();
            new Passwords(place.storage(), place.vault()).delete();
        }
    }

    private interface Step<T> {
        T run() throws IOException;
    }

    private <T> T undoingOnFailure(Generation present, Step<T> step) throws IOException {
        try {
            return step.run();
        } catch (IOException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            try {
                waiting.delete();
                present.enter(Phase.OPEN);
            } catch (IOException second) {
                e.addSuppressed(second);
            }
            throw Disk.isFull(e)
                    ? new IOException(
                            "Disk full: new keys need room for a second copy of the vault. It still has its"
                                    + " old keys. Free some space, then run the same command again.",
                            e)
                    : e;
        }
    }
}
