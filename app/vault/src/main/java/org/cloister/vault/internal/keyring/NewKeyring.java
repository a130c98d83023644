package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.keyring.AccessList.Phase;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.password.Stretch;
import org.jspecify.annotations.Nullable;

/**
 * What an owner key's first records are made from. The secrets stay the caller's.
 *
 * @param vault the id of the vault that it is to take over, or null for a new vault
 */
public record NewKeyring(
        @Nullable Id vault,
        SecretBytes ownerKey,
        SecretBytes nameKey,
        int shorteningThreshold,
        boolean hasLegacyFiles,
        Optional<Era> era) {

    /** The list comes last, with no grant. What a crash leaves before it belongs to no vault, and is ignored. */
    public VaultKey writeTo(KeyringFolder folder, Engine engine, Stretch stretch, SecretBytes password, Instant now)
            throws IOException {
        try (OwnerHolder owner = new OwnerHolder(engine, ownerKey)) {
            VaultKey key = vault == null ? VaultKey.first(owner.publicKeys()) : new VaultKey(vault, owner.publicKeys());
            AccessList.Settings settings = new AccessList.Settings(
                    key.commitmentTo(nameKey.expose()), shorteningThreshold, hasLegacyFiles, era);
            AccessList first = AccessList.sign(key, List.of(), now, settings, List.of(), Phase.OPEN, owner);
            new Passwords(folder, key).replace(engine, stretch, ownerKey, password);
            try {
                folder.epochs()
                        .write(EpochRecord.make(engine, owner.key(), nameKey, first, List.of(), List.of())
                                .bytes());
                folder.lists().write(first.record().bytes());
            } catch (IOException e) {
                if (!folder.lists().list().containsKey(first.record().id())) {
                    new Passwords(folder, key).delete();
                }
                throw e;
            }
            return key;
        }
    }
}
