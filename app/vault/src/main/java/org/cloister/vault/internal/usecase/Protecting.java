package org.cloister.vault.internal.usecase;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.crypto.internal.storage.SetAside;
import org.cloister.vault.internal.disk.VaultLocks;
import org.cloister.vault.internal.fs.Census;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.keyring.Era;
import org.cloister.vault.internal.keyring.KeyringCheck;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.keyring.VaultKey;
import org.cloister.vault.internal.protect.Ledger;
import org.cloister.vault.internal.protect.Scribe;
import org.cloister.vault.internal.protect.Site;
import org.cloister.vault.internal.protect.TpmCounter;
import org.jspecify.annotations.Nullable;

/**
 * Turning on rollback protection, and accepting an older state, as {@code docs/protection.md} describes it. Both are the
 * owner's to do, take effect with one signed record, and can be run again after a crash. Passwords stay the caller's.
 */
public final class Protecting {
    /**
     * A protected vault.
     *
     * @param changed false if it was as wanted already
     * @param counter how many states it has had since protection began, or was last reset
     * @param tpm the TCTI of the TPM that this profile holds it against, if any
     */
    public record Result(
            boolean changed, long counter, @Nullable String tpm) {}

    private final Workspace workspace;

    Protecting(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Protects a vault as it is now. One that is protected already is checked, and never reset.
     *
     * @param tpm a TCTI, to hold the vault against that TPM's counter as well as against the profile
     */
    public Result protect(Path folder, Password password, @Nullable Path teamFolder, @Nullable String tpm)
            throws IOException {
        return run(folder, password, teamFolder, tpm, false);
    }

    /** Accepts whatever storage now holds, such as a restored backup. With no TPM named, one that was stays. */
    public Result reset(Path folder, Password password, @Nullable Path teamFolder, @Nullable String tpm)
            throws IOException {
        return run(folder, password, teamFolder, tpm, true);
    }

    private Result run(Path folder, Password password, @Nullable Path teamFolder, @Nullable String tpm, boolean resets)
            throws IOException {
        Unlocker unlocker = new Unlocker(workspace, folder, teamFolder);
        if (unlocker.place().mode() != VaultMode.SGX) {
            throw CloisterException.invalidInput(
                    "Only an sgx vault can be protected. Run `cloister convert --to sgx` on it first.");
        }
        try (Closeable _ = new VaultLocks(folder).reserve();
                Unlocker.Owned owned = unlocker.openPassword(password)) {
            TpmCounter counter =
                    tpm == null ? null : new TpmCounter(tpm, owned.vault().id());
            if (resets) {
                putListsBack(folder, owned.vault());
            }
            boolean starts;
            try (UnlockedKeyring unlocked = new Unlocker(workspace, folder, teamFolder).asOwner(owned)) {
                boolean isProtected = unlocked.keyring().era().isPresent();
                if (resets && !isProtected) {
                    throw CloisterException.invalidInput(
                            "This vault is not protected, so there is nothing to reset. Run `cloister protect` to protect it.");
                }
                if (!resets && counter != null) {
                    confirmIfForgotten(unlocked, counter);
                }
                starts = resets || !isProtected;
                if (starts) {
                    start(
                            unlocked,
                            counter != null ? counter : unlocked.tpmCounter().orElse(null));
                }
            }
            try (UnlockedKeyring unlocked = new Unlocker(workspace, folder, teamFolder).asOwner(owned)) {
                return finish(unlocked, counter, starts);
            }
        }
    }

    /** A state from before the TPM was named has no tick to hold against it, and going on would make it the newest. */
    private void confirmIfForgotten(UnlockedKeyring unlocked, TpmCounter counter) throws IOException {
        Optional<Era> era = unlocked.keyring().era();
        if (counter.exists()
                && (era.isEmpty() || !unlocked.ledgerOf(era.get()).state().namesTpm())) {
            workspace
                    .user()
                    .confirm("The TPM at " + counter.tcti() + " has a counter for this vault, but storage knows of"
                            + " none. Unless naming it was cut short, or another profile has run a reset or rekey since,"
                            + " the vault has been rolled back. Accept it as it is now?");
        }
    }

    /** A backup lacks the lists that were signed after it. Their unshares stay in force. */
    private void putListsBack(Path folder, VaultKey vault) throws IOException {
        new KeyringCheck(KeyringFolder.ofVault(folder))
                .putBack(workspace.profile().seenOf(vault.id()), false, new SetAside(folder));
    }

    private void start(UnlockedKeyring unlocked, @Nullable TpmCounter counter) throws IOException {
        Obstacles.throwGravest(unlocked.keyring().poll().stream().toList());
        Era era = Era.after(unlocked.keyring().era());
        Ledger ledger = unlocked.ledgerOf(era);
        try (VaultFileSystem files = unlocked.openUnguarded()) {
            Census census = new Census(files, ledger);
            if (!census.unreadable().isEmpty()) {
                workspace
                        .user()
                        .confirm("Entries that cannot be read: "
                                + census.unreadable().size() + ". "
                                + census.unreadable().getFirst().getMessage()
                                + " They would stay errors, even once they have synced. Go on without them?");
            }
            new Scribe(ledger).start(census.versions(), counter);
        }
        unlocked.ownership().protect(era);
    }

    private Result finish(UnlockedKeyring unlocked, @Nullable TpmCounter counter, boolean hasStarted)
            throws IOException {
        Era era = unlocked.keyring().era().orElseThrow();
        Site site = unlocked.siteOf(era);
        Scribe scribe = new Scribe(unlocked.ledgerOf(era));
        scribe.unlock();
        boolean namesTpm = counter != null && !site.tpm().equals(Optional.of(counter.tcti()));
        if (counter != null && namesTpm) {
            scribe.adopt(counter);
        }
        unlocked.prepareToWrite();
        if (hasStarted) {
            site.deleteOthers();
        }
        return new Result(
                hasStarted || namesTpm,
                scribe.ledger().state().counter(),
                site.tpm().orElse(null));
    }
}
