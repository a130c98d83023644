package org.cloister.vault.internal.usecase;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.vault.internal.disk.VaultLocks;
import org.cloister.vault.internal.model.Progress;
import org.cloister.vault.internal.rekey.NextKeys;
import org.cloister.vault.internal.rekey.RootKey;
import org.cloister.vault.internal.v1.KeyFile;
import org.cloister.vault.internal.v1.V1Vault;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;
import org.jspecify.annotations.Nullable;

/**
 * Giving a vault new keys, or another mode. After a crash or an interrupt the vault opens, with the old password or the
 * new, and the same call goes on where the last one stopped. Passwords stay the caller's.
 */
public final class Rekeying {
    /**
     * What was done.
     *
     * @param changed false if the vault was as wanted already
     * @param files how many were encrypted anew by this call
     * @param lostAndFound files that changed meanwhile, by their paths in {@code lost+found}
     */
    public record Result(
            VaultMode mode, boolean changed, boolean hasNewRecoveryKey, long files, List<String> lostAndFound) {}

    private final Workspace workspace;

    Rekeying(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Replaces every key, the password and the recovery key, and encrypts every name and file anew (R14). */
    public Result rekey(
            Path folder,
            Password password,
            @Nullable Path teamFolder,
            Password.Source newPassword,
            Consumer<Progress> listener)
            throws IOException {
        try (Job job = new Job(folder, password, teamFolder, newPassword, listener)) {
            return job.run(present -> {
                job.upgrade();
                return job.move(present, present.mode(), job.differentPassword());
            });
        }
    }

    /**
     * Converts a vault to the other mode, or a vault of Cryptomator's format 7 to either.
     *
     * @param newPassword asked for only on the way to {@code sgx}, since many may know the old one
     */
    public Result convert(
            Path folder,
            Password password,
            @Nullable Path teamFolder,
            VaultMode mode,
            Password.Source newPassword,
            Consumer<Progress> listener)
            throws IOException {
        try (Job job = new Job(folder, password, teamFolder, newPassword, listener)) {
            return job.convert(mode);
        }
    }

    /** Puts what has arrived under retired keys in {@code lost+found}, and returns its paths there. */
    List<String> collectLateFiles(Path folder, Password password, @Nullable Path teamFolder) throws IOException {
        Generations generations = new Generations(workspace, folder, teamFolder);
        if (generations.retiredFolder().list().isEmpty()) {
            return List.of();
        }
        return exclusively(() -> {
            try (Generation present = generations.present(password)) {
                return new Move(workspace, folder, generations).finish(present, password);
            }
        });
    }

    /** Converts a {@code v1} vault for sharing, or finishes doing so, and unlocks it under its new password. */
    UnlockedKeyring toSgx(
            Path folder,
            Password password,
            @Nullable Path teamFolder,
            Password.Source newPassword,
            Consumer<Progress> listener)
            throws IOException {
        try (Job job = new Job(folder, password, teamFolder, newPassword, listener)) {
            job.isForSharing = true;
            boolean hasNewKeys = job.convert(VaultMode.SGX).hasNewRecoveryKey();
            return job.generations.unlocker().asOwner(hasNewKeys ? job.newPassword() : password);
        }
    }

    private <T> T exclusively(FolderLock.Work<T> work) throws IOException {
        workspace.profile().create();
        return FolderLock.during(workspace.home().resolve("vaults"), work);
    }

    private interface Plan {
        Result run(Generation present) throws IOException;
    }

    /** One call. It asks for the new password at most once. */
    private final class Job implements AutoCloseable {
        private final Path folder;
        private final Password password;
        private final Password.Source source;
        private final Consumer<Progress> listener;
        private final Generations generations;
        private final Move move;
        private @Nullable Password newPassword;
        private boolean isForSharing;

        Job(
                Path folder,
                Password password,
                @Nullable Path teamFolder,
                Password.Source source,
                Consumer<Progress> listener) {
            this.folder = folder;
            this.password = password;
            this.source = source;
            this.listener = listener;
            this.generations = new Generations(workspace, folder, teamFolder);
            this.move = new Move(workspace, folder, generations);
        }

        Result convert(VaultMode mode) throws IOException {
            return run(present -> {
                if (present.mode() == mode) {
                    return new Result(mode, upgrade(), false, 0, move.finish(present, password));
                }
                if (mode == VaultMode.V1) {
                    workspace
                            .user()
                            .confirmConversion(
                                    "Converting to v1 drops every group and member: only the vault's password"
                                            + " will open it, and it gets a new recovery key."
                                            + (present.files().scribe().isPresent()
                                                    ? " Its rollback protection ends."
                                                    : "")
                                            + " Convert it?");
                    return move(present, mode, password);
                }
                workspace
                        .user()
                        .confirmConversion(
                                "This converts the vault to the sgx mode, under a new password. Cryptomator and"
                                        + " its phone apps will no longer open it. Convert it?");
                Password next = differentPassword();
                if (isForSharing) {
                    DurableFiles.replace(folder.resolve(Sharing.UNDER_WAY), new byte[0]);
                }
                // In place, the master key becomes the name key, and so members would get whatever is retired under it.
                if (present.key() instanceof RootKey.Master old
                        && old.cipher() == Scheme.SIV_GCM
                        && !generations.hasRetired(present)) {
                    generations
                            .unlocker()
                            .start(next, old.secret(), old.shorteningThreshold(), true)
                            .close();
                    return finish(next, 0);
                }
                return move(present, mode, next);
            });
        }

        /** Refuses a vault that is mounted or being written on this machine, and keeps it from being so meanwhile. */
        Result run(Plan plan) throws IOException {
            try (Closeable _ = new VaultLocks(folder).reserve()) {
                return exclusively(() -> resumeOrRun(plan));
            }
        }

        private Result resumeOrRun(Plan plan) throws IOException {
            Generation present;
            try {
                present = generations.present(password);
            } catch (CloisterException e) {
                if (e.reason() == CloisterException.Reason.WRONG_PASSWORD && isUnfinished()) {
                    return finish(newPassword(), 0); // The new keys took effect before the last run stopped.
                }
                throw e;
            }
            try (present) {
                if (generations.isNext(present.key())) {
                    move.finish(present, password);
                }
                return plan.run(present);
            }
        }

        Result move(Generation present, VaultMode mode, Password next) throws IOException {
            return finish(next, move.start(present, mode, next, listener).files());
        }

        /** Brings a format 7 vault to format 8, and tells whether it was one. */
        boolean upgrade() throws IOException {
            Unlocker unlocker = generations.unlocker();
            if (unlocker.place().mode() != VaultMode.V1
                    || !V1Vault.isOldFormat(unlocker.place().v1KeyFolder())) {
                return false;
            }
            try (V1Vault.Unlocked unlocked = unlocker.openV1(password)) {
                V1Vault.keyFiles(unlocked, password.exposeChars()).writeTo(folder);
            }
            return true;
        }

        Password differentPassword() throws IOException {
            if (workspace.checkNew(newPassword()).isSameAs(password)) {
                throw CloisterException.invalidInput("The new password is the old one. Whoever knows it would get the"
                        + " new keys too, so choose another.");
            }
            return newPassword();
        }

        Password newPassword() throws IOException {
            if (newPassword == null) {
                newPassword = source.get();
            }
            return newPassword;
        }

        @Override
        public void close() {
            if (newPassword != null) {
                newPassword.close();
            }
        }

        private Result finish(Password next, long files) throws IOException {
            try (Generation moved = generations.present(next)) {
                return new Result(moved.mode(), true, true, files, move.finish(moved, next));
            }
        }

        private boolean isUnfinished() throws IOException {
            return new NextKeys(folder).exist()
                    || (isForSharing && Files.exists(folder.resolve(Sharing.UNDER_WAY)))
                    || (generations.unlocker().place().mode() == VaultMode.SGX
                            && Files.exists(folder.resolve(KeyFile.NAME)));
        }
    }
}
