package org.cloister.vault.internal.keyring;

import java.util.Collection;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;

/** A vault's id and one of its owner keys. The id is the hash of the first, and each one signs its successor (R14). */
public record VaultKey(Id id, PublicKeys owner) {
    public static VaultKey first(PublicKeys owner) {
        return new VaultKey(Id.hash(Context.of("vault-id", owner.bytes())), owner);
    }

    boolean isFirst() {
        return equals(first(owner));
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

    /** The refusal that is due if this key has signed one of these in a newer release's format. */
    Optional<CloisterException> tooNewAmong(Collection<byte[]> records) {
        return records.stream()
                .flatMap(bytes -> Envelope.parse(bytes).stream())
                .flatMap(envelope -> envelope.verify(id, owner.signingKey()).stream())
                .flatMap(record -> record.tooNew().stream())
                .findFirst();
    }
}
