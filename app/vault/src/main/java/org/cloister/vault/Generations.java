package org.cloister.vault;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.vault.internal.keyring.AccessList;
import org.cloister.vault.internal.keyring.Keyring;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.keyring.NewKeyring;
import org.cloister.vault.internal.keyring.OwnerHolder;
import org.cloister.vault.internal.keyring.Passwords;
import org.cloister.vault.internal.keyring.VaultKey;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.rekey.NextKeys;
import org.cloister.vault.internal.rekey.RootKey;
import org.cloister.vault.internal.v1.V1Vault;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;
import org.jspecify.annotations.Nullable;

/** Opens the generations of one vault's keys: the present one, the next, and those that were retired. */
final class Generations {
    private final Workspace workspace;
    private final Path folder;
    private final @Nullable Path teamFolder;
    private final NextKeys next;

    Generations(Workspace workspace, Path folder, @Nullable Path teamFolder) {
        this.workspace = workspace;
        this.folder = folder;
        this.teamFolder = teamFolder;
        this.next = new NextKeys(folder);
    }

    Unlocker unlocker() throws IOException {
        return new Unlocker(workspace, folder, teamFolder);
    }

    RecordFolder retiredFolder() {
        return new RecordFolder(folder.resolve("retired-keys"), "");
    }

    Generation present(Password password) throws IOException {
        Unlocker unlocker = unlocker();
        if (unlocker.mode() == VaultMode.V1) {
            try (V1Vault.Unlocked unlocked = unlocker.openV1(password)) {
                return Generation.of(RootKey.Master.of(unlocked), folder);
            }
        }
        Unlocker.Owned owned = unlocker.openPassword(password);
        return Generation.of(new RootKey.Owner(owned.vault().id(), owned.ownerKey()), unlocker.asOwner(owned));
    }

    /** The next keys that an earlier run made for this very step, or else new ones. */
    Generation next(Generation present, VaultMode mode, Password password) throws IOException {
        Optional<RootKey> earlier = earlierNextKey(mode, password);
        if (earlier.isEmpty() || !isRetiredUnder(earlier.get(), present.key())) {
            earlier.ifPresent(RootKey::close);
            if (!next.retired().list().isEmpty()) {
                workspace
                        .user()
                        .notice("An interrupted run cannot be resumed with this password, so the work starts"
                                + " again. `cloister check --repair` will set its unreadable remains aside.");
            }
            next.delete();
            return open(newKey(present, mode, password), next.keyring());
        }
        return open(earlier.get(), next.keyring());
    }

    /** Whether the waiting keys have taken effect as these, so that only the clearing up is left. */
    boolean isNext(RootKey key) throws IOException {
        List<RootKey> retired = RootKey.retiredUnder(key.secret(), next.retired(), workspace.engine());
        retired.forEach(RootKey::close);
        return !retired.isEmpty();
    }

    /** Something to do with a retired generation. */
    interface Visitor {
        void visit(Generation retired) throws IOException;
    }

    /** Each key leads to the one that it replaced. A conversion in place makes a master key the name key. */
    void eachRetired(Generation present, Visitor visitor) throws IOException {
        List<RootKey> keys = new ArrayList<>();
        try {
            addRetiredBy(present, keys);
            for (int i = 0; i < keys.size(); i++) {
                try (Generation retired = open(copyOf(keys.get(i)), KeyringFolder.ofVault(folder))) {
                    addRetiredBy(retired, keys);
                    visitor.visit(retired);
                }
            }
        } finally {
            keys.forEach(RootKey::close);
        }
    }

    private void addRetiredBy(Generation generation, List<RootKey> keys) throws IOException {
        List<SecretBytes> secrets = new ArrayList<>(List.of(generation.key().secret()));
        generation
                .keyring()
                .filter(unlocked -> unlocked.keyring().allowsLegacyFiles())
                .ifPresent(unlocked -> secrets.add(unlocked.keyring().nameKey()));
        for (SecretBytes secret : secrets) {
            for (RootKey key : RootKey.retiredUnder(secret, retiredFolder(), workspace.engine())) {
                if (keys.stream().noneMatch(key::isSameAs)) {
                    keys.add(key);
                } else {
                    key.close();
                }
            }
        }
    }

    private Generation open(RootKey key, KeyringFolder keyring) throws IOException {
        return switch (key) {
            case RootKey.Master master -> Generation.of(master, folder);
            case RootKey.Owner owner -> {
                OwnerHolder holder = new OwnerHolder(workspace.engine(), owner.secret());
                // Keys that are not the vault's own yet, or any more, must leave no trace in what the profile has seen.
                Keyring.Place place =
                        new Keyring.Place(new VaultKey(owner.vault(), holder.publicKeys()), keyring, keyring);
                yield Generation.of(owner, unlocker().unlock(place, holder));
            }
        };
    }

    private RootKey newKey(Generation present, VaultMode mode, Password password) throws IOException {
        Engine engine = workspace.engine();
        DurableFiles.createFolders(next.path());
        RootKey key;
        if (mode == VaultMode.V1) {
            RootKey.Master master = new RootKey.Master(
                    present.key() instanceof RootKey.Master old ? old.cipher() : Scheme.SIV_GCM,
                    present.shorteningThreshold(),
                    SecretBytes.random(Keyring.NAME_KEY_BYTES));
            try (V1Vault.Unlocked unlocked = master.unlocked()) {
                V1Vault.writeKeys(next.path(), unlocked, password.exposeChars());
            }
            key = master;
        } else {
            Optional<AccessList> list =
                    present.keyring().map(unlocked -> unlocked.keyring().list());
            SecretBytes ownerKey = SecretBytes.random(Key.BYTES);
            try (SecretBytes nameKey = SecretBytes.random(Keyring.NAME_KEY_BYTES);
                    SecretBytes typed = password.utf8()) {
                NewKeyring keyring = new NewKeyring(
                        list.map(each -> each.vault().id()).orElse(null),
                        ownerKey,
                        nameKey,
                        present.shorteningThreshold(),
                        false,
                        list.map(AccessList::grants).orElse(List.of()));
                key = new RootKey.Owner(
                        keyring.writeTo(
                                        next.keyring(),
                                        engine,
                                        workspace.stretch(),
                                        typed,
                                        workspace.clock().instant())
                                .id(),
                        ownerKey);
            }
        }
        next.retired().write(present.key().retireUnder(key, engine));
        return key;
    }

    private Optional<RootKey> earlierNextKey(VaultMode mode, Password password) throws IOException {
        try (SecretBytes typed = password.utf8()) {
            if (next.retired().list().isEmpty()) {
                return Optional.empty();
            }
            if (mode == VaultMode.V1) {
                try (V1Vault.Unlocked unlocked = V1Vault.unlock(next.path(), password.exposeChars())) {
                    return Optional.of(RootKey.Master.of(unlocked));
                }
            }
            VaultKey vault = next.keyring().allegedKey();
            return new Passwords(next.keyring(), vault)
                    .open(workspace.engine(), workspace.stretch(), typed)
                    .map(secret -> new RootKey.Owner(vault.id(), secret));
        } catch (CloisterException e) {
            return Optional.empty();
        }
    }

    private boolean isRetiredUnder(RootKey successor, RootKey key) throws IOException {
        List<RootKey> retired = RootKey.retiredUnder(successor.secret(), next.retired(), workspace.engine());
        boolean found = retired.stream().anyMatch(key::isSameAs) && !successor.isSameAs(key);
        retired.forEach(RootKey::close);
        return found;
    }

    private static RootKey copyOf(RootKey key) {
        SecretBytes secret = new SecretBytes(key.secret().expose().clone());
        return switch (key) {
            case RootKey.Master master -> new RootKey.Master(master.cipher(), master.shorteningThreshold(), secret);
            case RootKey.Owner owner -> new RootKey.Owner(owner.vault(), secret);
        };
    }
}
