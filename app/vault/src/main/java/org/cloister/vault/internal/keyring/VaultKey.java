package org.cloister.vault.internal.keyring;

import org.cloister.crypto.Context;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.record.Id;

/** A vault's id and its owner's public keys. The one is the hash of the other, so trusting the id is enough. */
public record VaultKey(Id id, PublicKeys owner) {
    static VaultKey of(PublicKeys owner) {
        return new VaultKey(Id.hash(Context.of("vault-id", owner.bytes())), owner);
    }

    /** A context that binds this vault before its other parts. */
    Context context(String label, byte[]... parts) {
        byte[][] all = new byte[parts.length + 1][];
        all[0] = id.bytes();
        System.arraycopy(parts, 0, all, 1, parts.length);
        return Context.of(label, all);
    }

    Id commitmentTo(byte[] nameKey) {
        return Id.hash(context("name-key", nameKey));
    }
}
