package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.cloister.vault.internal.acl.RuledVault;
import org.cloister.vault.internal.acl.Upkeep;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.keyring.AccessList.Phase;
import org.cloister.vault.internal.keyring.Keyring;
import org.cloister.vault.internal.keyring.Passwords;
import org.cloister.vault.internal.model.Failures;
import org.cloister.vault.internal.model.Progress;
import org.cloister.vault.internal.rekey.Mirror;
import org.cloister.vault.internal.rekey.NextKeys;
import org.cloister.vault.internal.rekey.RootKey;
import org.cloister.vault.internal.rekey.Salvage;
import org.cloister.vault.internal.v1.KeyFile;
import org.cloister.vault.internal.v1.V1Vault;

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
        if (mode == VaultMode.V1) {
            new Upkeep(RuledVault.of(present.files())).separateAll();
        }
        Mirror mirror = new Mirror(present.files());
        if (present.keyring()
                .filter(old -> old.keyring().list().phase() == Phase.OPEN)
                .isPresent()) {
            present.files().checkWritable(); // A team that is out of reach would otherwise show only at the end.
        }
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
            commit(present, next, newPassword);
            return copied;
        }
    }

    /**
     * Clears away the old keys' files, and whatever has arrived under retired keys since. It can be run at any time.
     *
     * @return what was put in {@code lost+found}
     */
    List<String> finish(Generation present, Password password) throws IOException {
        boolean wasUnderWay = generations.isNext(present.key());
        if (present.keyring().isPresent()) {
            present.keyring().get().prepareToWrite();
        } else if (wasUnderWay && present.key() instanceof RootKey.Master master) {
            waiting.install(waiting.prepare(master, password.exposeChars()));
        }
        Salvage salvage = new Salvage(present.files());
        generations.eachRetired(present, retired -> {
            dropPassword(retired, wasUnderWay);
            salvage.clear(retired.files());
        });
        if (wasUnderWay) {
            present.takeOverProtection(folder);
        }
        if (wasUnderWay || (waiting.exist() && waiting.retired().list().isEmpty())) {
            waiting.delete();
        }
        return salvage.found();
    }

    private void commit(Generation present, Generation next, Password password) throws IOException {
        generations.retiredFolder().write(present.key().retireUnder(next.key(), workspace.engine()));
        if (next.key() instanceof RootKey.Master master) {
            V1Vault.KeyFiles files = waiting.prepare(master, password.exposeChars());
            present.enter(Phase.ENDED);
            waiting.install(files);
        } else {
            generations.install(present, next, password);
        }
    }

    /** Deletes what holds a retired key under its old password. */
    private void dropPassword(Generation retired, boolean isJustRetired) throws IOException {
        if (retired.keyring().isPresent()) {
            Keyring.Place place = retired.keyring().get().keyring().place();
            new Passwords(place.storage(), place.vault()).delete();
        } else if (isJustRetired) {
            for (Path copy : KeyFile.spareCopies(folder, retired.key().secret().expose())) {
                Disk.deleteTree(copy);
            }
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
            throw Failures.isDiskFull(e)
                    ? new IOException(
                            "Disk full: new keys need room for a second copy of the vault. It still has its"
                                    + " old keys. Free some space, then run the same command again.",
                            e)
                    : e;
        }
    }
}
