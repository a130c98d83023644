package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.vault.internal.password.SecretBytes;

/** What only a vault's owner does to its keyring: starting it, and changing who can read. */
public final class Ownership {
    private Ownership() {}

    /**
     * Starts a keyring under a new owner key. The list comes last, and from then on the folder is an {@code sgx} vault;
     * what a crash leaves before that belongs to no vault, and is ignored.
     */
    public static VaultKey start(
            Engine engine,
            KeyringFolder folder,
            SecretBytes ownerKey,
            SecretBytes password,
            SecretBytes nameKey,
            int shorteningThreshold,
            boolean hasLegacyFiles,
            Instant now)
            throws IOException {
        try (Key owner = engine.importKey(ownerKey.expose())) {
            VaultKey vault = VaultKey.of(engine.publicKeys(owner));
            AccessList.Settings settings =
                    new AccessList.Settings(vault.commitmentTo(nameKey.expose()), shorteningThreshold, hasLegacyFiles);
            AccessList list = AccessList.sign(List.of(), now, settings, List.of(), engine, owner);
            new Passwords(folder, vault).replace(engine, ownerKey, password);
            folder.epochs()
                    .write(EpochRecord.make(engine, owner, nameKey, list, List.of(), List.of())
                            .bytes());
            folder.lists().write(list.record().bytes());
            return vault;
        }
    }

    /**
     * Writes the next access list, and returns false if the change changes nothing. The list's epoch is left to {@link
     * Keyring#forWriting}: were it written first, a crash could leave keys sealed to a group that no list shows.
     */
    public static boolean changeGrants(
            Engine engine, Keyring keyring, OwnerHolder owner, UnaryOperator<List<Grant>> change, Instant now)
            throws IOException {
        Keyring.Place place = keyring.place();
        return FolderLock.during(place.seen().path(), () -> {
            AccessList last = keyring.listToFollow();
            List<Grant> grants = change.apply(last.grants());
            if (grants.equals(last.grants())) {
                return false;
            }
            AccessList next =
                    AccessList.sign(List.of(last.record()), now, last.settings(), grants, engine, owner.key());
            place.storage().lists().write(next.record().bytes());
            place.seen().lists().write(next.record().bytes());
            return true;
        });
    }
}
