package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.cryptor.SgxCryptor;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.fs.SgxLayout;
import org.cloister.vault.internal.fs.VaultFileSystems;
import org.cloister.vault.internal.keyring.AccessList;
import org.cloister.vault.internal.keyring.Keyring;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.keyring.Passwords;
import org.cloister.vault.internal.model.Watch;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.v1.ConfigFile;
import org.cloister.vault.internal.v1.NewVault;
import org.cloister.vault.internal.v1.V1Vault;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;
import org.jspecify.annotations.Nullable;

/** Creating and opening vaults of either mode. Passwords stay the caller's. */
public final class Vaults {
    /** What a vault is opened for. */
    public enum Intent {
        /** Storage stays byte for byte as it is. */
        READ,
        /** Opening fails, saying why, if nothing could be written. */
        WRITE,
        /** Opening writes nothing, and each change is refused for as long as something stands in its way. */
        WRITE_WHEN_POSSIBLE
    }

    private static final int SGX_FORMAT = 1;
    static final int SHORTENING_THRESHOLD = 220;

    private final Workspace workspace;

    Vaults(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Creates a vault in a folder that is empty or not there.
     *
     * @param mode null for {@code sgx} on SGX hardware and {@code v1} elsewhere
     */
    public VaultInfo create(Path folder, @Nullable VaultMode mode, VaultCipher cipher, Password.Source newPassword)
            throws IOException {
        if (mode == VaultMode.SGX && cipher != VaultCipher.SIV_GCM) {
            throw CloisterException.invalidInput(
                    "Only a v1 vault can use " + cipher + ". Leave out the cipher or the mode.");
        }
        Bearings.requireOutsideVaults(folder);
        NewVault.requireVacant(folder);
        VaultMode chosen = mode != null ? mode : defaultMode(cipher);
        try (Password password = newPassword.get()) {
            workspace.checkNew(password);
            workspace.profile().places().vacate(folder);
            if (chosen == VaultMode.V1) {
                V1Vault.create(folder, password.exposeChars(), Scheme.valueOf(cipher.name()));
                new VaultPlace(workspace, folder).noteV1();
            } else {
                createSgx(folder, password);
            }
        }
        return info(folder);
    }

    public VaultInfo info(Path folder) throws IOException {
        VaultPlace place = new VaultPlace(workspace, folder);
        if (place.mode() == VaultMode.V1) {
            V1Vault.Description described = V1Vault.describe(place.v1KeyFolder());
            return new VaultInfo(VaultMode.V1, described.format(), described.cipher(), null, List.of(), false);
        }
        AccessList list = place.candidates().getFirst();
        KeyringFolder.ofVault(folder).requireNothingNewerBy(list.vault());
        List<VaultInfo.Share> shares =
                list.grants().stream().map(VaultInfo.Share::of).toList();
        return new VaultInfo(
                VaultMode.SGX,
                SGX_FORMAT,
                VaultCipher.SIV_GCM.name(),
                list.vault().id().toString(),
                shares,
                isProtected(list));
    }

    /** Storage may have gone back to before the vault was protected. */
    private boolean isProtected(AccessList stored) throws IOException {
        KeyringFolder seen = workspace.profile().seenOf(stored.vault().id());
        List<AccessList> known = seen.hasList() ? seen.allegedVaults(workspace.profile()::seenOf) : List.of();
        return Stream.concat(Stream.of(stored), known.stream())
                .anyMatch(list -> list.settings().era().isPresent());
    }

    public Watch<VaultInfo> watchInfo(Path folder) {
        return new Watch<>(() -> List.of(folder, KeyringFolder.ofVault(folder).path()), () -> info(folder), _ -> true);
    }

    /** Whether the vault is shared in a team of this profile's: if not, only its password is worth asking for. */
    public boolean isSharedWithProfile(Path folder) throws IOException {
        Unlocker unlocker = new Unlocker(workspace, folder, null);
        if (unlocker.place().mode() == VaultMode.SGX) {
            for (AccessList list : unlocker.place().candidates()) {
                if (unlocker.isSharedWithJoinedTeam(list)) {
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * Unlocks a vault.
     *
     * @param password the vault's, to act as its owner; null to act as the profile's member
     * @param teamFolder where the folder of a team that it is shared in is now, if the profile does not know
     */
    public OpenVault open(Path folder, @Nullable Password password, @Nullable Path teamFolder, Intent intent)
            throws IOException {
        Unlocker unlocker = new Unlocker(workspace, folder, teamFolder);
        CloisterException readOnly =
                intent == Intent.READ ? CloisterException.invalidInput("The vault was opened read-only.") : null;
        if (unlocker.place().mode() == VaultMode.V1) {
            try (V1Vault.Unlocked unlocked = unlocker.openV1(password)) {
                if (intent == Intent.WRITE) {
                    unlocked.requireCurrentFormat();
                } else if (unlocked.isOldFormat()) {
                    readOnly = V1Vault.Unlocked.oldFormat();
                }
                return new OpenVault(
                        unlocked.isOldFormat()
                                        || !unlocker.place().v1KeyFolder().equals(folder)
                                ? VaultFileSystems.openStock(folder, unlocked, readOnly)
                                : VaultFileSystems.openV1(folder, unlocked.key(), readOnly),
                        null);
            }
        }
        UnlockedKeyring unlocked = password == null ? unlocker.asMember() : unlocker.asOwner(password);
        try {
            if (intent == Intent.WRITE) {
                unlocked.prepareToWrite();
            } else if (intent == Intent.READ) {
                unlocked.keyring()
                        .obstacle()
                        .ifPresent(
                                why -> workspace.user().notice("The vault is read-only for now. " + why.getMessage()));
            }
            return new OpenVault(unlocked.openFiles(readOnly), unlocked);
        } catch (IOException | RuntimeException e) {
            unlocked.close();
            throw e;
        }
    }

    /** Changes the password and nothing else: whoever kept the old one and the old key file still has the keys. */
    public void changePassword(Path folder, Password password, Password.Source newPassword) throws IOException {
        Unlocker unlocker = new Unlocker(workspace, folder, null);
        if (unlocker.place().mode() == VaultMode.V1) {
            V1Vault.unlock(folder, password.exposeChars()).close(); // Before anyone types a new password twice.
            try (Password next = newPassword.get()) {
                V1Vault.changePassword(
                        folder, password.exposeChars(), workspace.checkNew(next).exposeChars());
            }
            return;
        }
        try (Unlocker.Owned owned = unlocker.openPassword(password);
                Password next = newPassword.get();
                SecretBytes typed = workspace.checkNew(next).utf8()) {
            new Passwords(KeyringFolder.ofVault(folder), owned.vault())
                    .replace(workspace.engine(), workspace.stretch(), owned.ownerKey(), typed);
        }
    }

    /** Lets another vault, or another successor to its keys, open where this profile has pinned one. Returns whether it had. */
    public boolean forget(Path folder) throws IOException {
        Optional<Id> pinned = workspace.profile().places().vaultAt(folder);
        if (pinned.isPresent()) {
            workspace.profile().seenOf(pinned.get()).forgetHandovers();
        }
        return workspace.profile().places().forget(folder);
    }

    private VaultMode defaultMode(VaultCipher cipher) throws CloisterException {
        boolean hasSgx = workspace.engine().kind() == EngineKind.HARDWARE;
        if (!hasSgx) {
            workspace
                    .user()
                    .notice("No SGX hardware is in use, so this is a v1 vault, in Cryptomator's own format."
                            + " Sharing it converts it.");
        }
        return hasSgx && cipher == VaultCipher.SIV_GCM ? VaultMode.SGX : VaultMode.V1;
    }

    private void createSgx(Path folder, Password password) throws IOException {
        try {
            NewVault.create(folder, () -> writeSgxParts(folder, password));
        } catch (IOException e) {
            if (!Files.exists(folder.resolve(ConfigFile.NAME))) {
                workspace.profile().places().forget(folder);
            }
            throw e;
        }
    }

    private byte[] writeSgxParts(Path folder, Password password) throws IOException {
        try (SecretBytes nameKey = SecretBytes.random(Keyring.NAME_KEY_BYTES);
                UnlockedKeyring unlocked =
                        new Unlocker(workspace, folder, null).start(password, nameKey, SHORTENING_THRESHOLD, false);
                SgxCryptor cryptor = unlocked.cryptor()) {
            return SgxLayout.initialize(folder, cryptor, SHORTENING_THRESHOLD);
        }
    }
}
