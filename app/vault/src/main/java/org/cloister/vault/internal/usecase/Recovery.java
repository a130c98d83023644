package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.vault.internal.keyring.AccessList;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.keyring.Passwords;
import org.cloister.vault.internal.keyring.VaultKey;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.profile.ProfileReset;
import org.cloister.vault.internal.rekey.NextKeys;
import org.cloister.vault.internal.rekey.RootKey;
import org.cloister.vault.internal.v1.V1Vault;
import org.cryptomator.cryptofs.VaultConfig;
import org.cryptomator.cryptolib.api.Masterkey;

/** The ways out when a vault's password, or the profile's, is lost or has to change. Passwords and keys stay the caller's. */
public final class Recovery {
    /**
     * What resetting a profile did.
     *
     * @param changed false if it had no keys
     * @param teamsToRejoin the names of the teams in which it had a device
     */
    public record Reset(boolean changed, List<String> teamsToRejoin) {}

    private final Workspace workspace;

    Recovery(Workspace workspace) {
        this.workspace = workspace;
    }

    /** A vault's recovery key, which the caller closes. It is the same until the vault is rekeyed or converted. */
    public RecoveryKey keyOf(Path folder, Password password) throws IOException {
        Unlocker unlocker = new Unlocker(workspace, folder, null);
        if (unlocker.place().mode() == VaultMode.V1) {
            try (V1Vault.Unlocked unlocked = unlocker.openV1(password)) {
                unlocked.requireCurrentFormat();
                return new RecoveryKey(unlocked.key().getEncoded());
            }
        }
        try (Unlocker.Owned owned = unlocker.openPassword(password)) {
            KeyringFolder.ofVault(folder).requireNothingNewerBy(owned.vault());
            return new RecoveryKey(owned.ownerKey().expose());
        }
    }

    /**
     * Gives a vault a new password. It needs neither the old password's file nor anything in the profile.
     *
     * @param newPassword asked for only once the key is known to be this vault's
     */
    public void recover(Path folder, RecoveryKey key, Password.Source newPassword) throws IOException {
        Unlocker unlocker = new Unlocker(workspace, folder, null);
        if (unlocker.place().mode() != key.mode()) {
            throw notItsKey("it is for the " + key.mode() + " mode, and the vault in " + folder + " is in the "
                    + unlocker.place().mode() + " mode. Converting or first sharing a vault gives it a new one");
        } else if (key.mode() == VaultMode.V1) {
            recoverV1(folder, unlocker.place().v1KeyFolder(), key, newPassword);
            return;
        }
        Passwords passwords = new Passwords(KeyringFolder.ofVault(folder), vaultOwnedBy(key, unlocker, folder));
        try (Password next = newPassword.get();
                SecretBytes typed = workspace.checkNew(next).utf8()) {
            passwords.replace(workspace.engine(), workspace.stretch(), key.secret(), typed);
        }
        passwords.deleteDamaged();
    }

    /** Asks for the profile's present password first. Its keys stay the same. */
    public void changeProfilePassword(Password.Source newPassword) throws IOException {
        workspace.keys().changePassword(workspace.engine(), _ -> {
            try (Password next = newPassword.get()) {
                return workspace.checkNew(next).utf8();
            }
        });
    }

    /** Discards the profile's keys once the user agrees, with no password. What it has pinned and seen stays (R5, R7). */
    public Reset resetProfile() throws IOException {
        ProfileReset reset = new ProfileReset(workspace.profile());
        if (reset.files().isEmpty()) {
            return new Reset(false, List.of());
        }
        List<String> joined = reset.teamsWithDevice();
        workspace.user().confirm(reset.question());
        reset.run();
        workspace.keys().close();
        return new Reset(true, joined);
    }

    private VaultKey vaultOwnedBy(RecoveryKey key, Unlocker unlocker, Path folder) throws IOException {
        Engine engine = workspace.engine();
        try (Key owner = engine.importKey(key.secret().expose())) {
            PublicKeys keys = engine.publicKeys(owner);
            return unlocker.place().candidates().stream()
                    .map(AccessList::vault)
                    .filter(vault -> vault.owner().equals(keys))
                    .findAny()
                    .orElseThrow(() -> notItsKey(anotherVault(folder)));
        }
    }

    private void recoverV1(Path folder, Path keyFolder, RecoveryKey key, Password.Source newPassword)
            throws IOException {
        try (Masterkey master = new Masterkey(key.secret().expose())) {
            if (!V1Vault.isKeyOf(keyFolder, master)) {
                throw notItsKey(anotherVault(folder) + ", or vault.cryptomator has been altered");
            }
            try (Password next = newPassword.get()) {
                workspace.checkNew(next);
                if (!keyFolder.equals(folder)) {
                    VaultConfig config = V1Vault.verifiedConfig(keyFolder, master);
                    NextKeys waiting = new NextKeys(folder);
                    try (RootKey.Master root = new RootKey.Master(
                            config.getCipherCombo(),
                            config.getShorteningThreshold(),
                            new SecretBytes(key.secret().expose().clone()))) {
                        waiting.install(waiting.prepare(root, next.exposeChars()));
                    }
                }
                V1Vault.resetPassword(folder, master, next.exposeChars());
            }
        }
    }

    private static String anotherVault(Path folder) {
        return "it is another vault's, or the one in " + folder + " has been rekeyed since";
    }

    private static CloisterException notItsKey(String why) {
        return CloisterException.wrongPassword("The recovery key is typed correctly, but does not fit: " + why
                + ". Look for this vault's newest key.");
    }
}
