package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Preamble;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.vault.internal.keyring.Era;
import org.cloister.vault.internal.keyring.Grant;
import org.cloister.vault.internal.keyring.Keyring;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.keyring.NewKeyring;
import org.cloister.vault.internal.keyring.OwnerHolder;
import org.cloister.vault.internal.keyring.Passwords;
import org.cloister.vault.internal.keyring.VaultKey;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.protect.Ledger;
import org.cloister.vault.internal.protect.Scribe;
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
        if (unlocker.place().mode() == VaultMode.V1) {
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
        if (earlier.isEmpty()
                || earlier.get().isSameAs(present.key())
                || !retires(earlier.get(), next.retired(), present.key()::isSameAs)) {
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

    /**
     * Puts the next keyring into the vault's own, from memory: storage may have changed {@code next-keys} meanwhile. For a
     * vault that was {@code v1}, that makes it the vault's. The groups get its keys only now, and as they are now.
     */
    void install(Generation present, Generation next, Password password) throws IOException {
        KeyringFolder own = KeyringFolder.ofVault(folder);
        Keyring keyring = next.keyring().orElseThrow().keyring();
        VaultKey vault = keyring.place().vault();
        try (SecretBytes typed = password.utf8()) {
            new Passwords(own, vault)
                    .replace(workspace.engine(), workspace.stretch(), next.key().secret(), typed);
        }
        keyring.copyTo(own);
        if (present.keyring().isPresent()) {
            UnlockedKeyring old = present.keyring().get();
            Keyring.Place place =
                    new Keyring.Place(vault, own, old.keyring().place().seen());
            try (UnlockedKeyring installed = unlocker()
                    .unlock(
                            place,
                            new OwnerHolder(workspace.engine(), next.key().secret()))) {
                List<Grant> grants = old.ownership().grants();
                installed.ownership().changeGrants(_ -> grants);
                installed.keyring().forWriting();
            }
            old.ownership().handOver(vault);
        }
    }

    /** Whether the waiting keys have taken effect as these, so that only the clearing up is left. */
    boolean isNext(RootKey key) throws IOException {
        return retires(key, next.retired(), _ -> true);
    }

    /** Something to do with a retired generation. */
    interface Visitor {
        void visit(Generation retired) throws IOException;
    }

    /** Each key leads to the one that it replaced. A former owner can plant more, so one that is of no use is skipped. */
    void eachRetired(Generation present, Visitor visitor) throws IOException {
        Set<Path> roots = new HashSet<>(Set.of(present.root()));
        Deque<RootKey> keys = new ArrayDeque<>(retiredBy(present));
        try {
            while (!keys.isEmpty()) {
                Optional<Generation> opened = openRetired(keys.remove());
                if (opened.isPresent()) {
                    try (Generation retired = opened.get()) {
                        if (roots.add(retired.root())) {
                            keys.addAll(retiredBy(retired));
                            visitor.visit(retired);
                        }
                    }
                }
            }
        } finally {
            keys.forEach(RootKey::close);
        }
    }

    boolean hasRetired(Generation generation) throws IOException {
        // Under which key a newer release has retired one cannot be told.
        return retires(generation.key(), retiredFolder(), _ -> true)
                || retiredFolder().readAll(new ArrayList<>()).values().stream()
                        .anyMatch(record -> Preamble.refusalOfNewer(record).isPresent());
    }

    private List<RootKey> retiredBy(Generation generation) throws IOException {
        return RootKey.retiredUnder(generation.key().secret(), retiredFolder(), workspace.engine());
    }

    private Optional<Generation> openRetired(RootKey key) throws IOException {
        try {
            return Optional.of(open(key, KeyringFolder.ofVault(folder)));
        } catch (CloisterException e) {
            key.close();
            return Optional.empty();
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
        RootKey key;
        if (mode == VaultMode.V1) {
            RootKey.Master master = new RootKey.Master(
                    present.key() instanceof RootKey.Master old ? old.cipher() : Scheme.SIV_GCM,
                    present.shorteningThreshold(),
                    SecretBytes.random(Keyring.NAME_KEY_BYTES));
            next.prepare(master, password.exposeChars());
            key = master;
        } else {
            SecretBytes ownerKey = SecretBytes.random(Key.BYTES);
            try (SecretBytes nameKey = SecretBytes.random(Keyring.NAME_KEY_BYTES);
                    SecretBytes typed = password.utf8()) {
                Optional<UnlockedKeyring> guarded =
                        present.keyring().filter(old -> old.keyring().era().isPresent());
                Optional<Era> era = guarded.map(old -> Era.after(old.keyring().era()));
                if (guarded.isPresent()) {
                    new Scribe(new Ledger(guarded.get().siteOf(era.orElseThrow()), nameKey.expose(), false))
                            .start(Map.of(), guarded.get().tpmCounter().orElse(null));
                }
                NewKeyring keyring = new NewKeyring(
                        present.key() instanceof RootKey.Owner old ? old.vault() : null,
                        ownerKey,
                        nameKey,
                        present.shorteningThreshold(),
                        false,
                        era);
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
                try (V1Vault.Unlocked unlocked =
                        V1Vault.unlock(next.path(), password.exposeChars(), workspace.stretch())) {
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

    /** Whether these records hold such a key, retired under the successor. */
    private boolean retires(RootKey successor, RecordFolder records, Predicate<RootKey> wanted) throws IOException {
        List<RootKey> retired = RootKey.retiredUnder(successor.secret(), records, workspace.engine());
        boolean found = retired.stream().anyMatch(wanted);
        retired.forEach(RootKey::close);
        return found;
    }
}
