package org.cloister.vault.internal.keyring;

import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.vault.internal.password.SecretBytes;

/** Whoever has the owner key. Every epoch is sealed to them. */
public final class OwnerHolder extends Holder {
    private final Engine engine;
    private final Key key;

    /** Takes a copy of the owner key. */
    public OwnerHolder(Engine engine, SecretBytes ownerKey) {
        this.engine = engine;
        this.key = engine.importKey(ownerKey.expose());
    }

    public PublicKeys publicKeys() {
        return engine.publicKeys(key);
    }

    Key key() {
        return key;
    }

    SignedRecord sign(Draft draft, VaultKey vault) {
        return draft.sign(vault.id(), engine, key);
    }

    @Override
    Optional<CloisterException> follow(Survey survey, GrantedTeams teams) {
        return Optional.empty();
    }

    @Override
    Optional<CloisterException> restriction() {
        return Optional.empty();
    }

    @Override
    Optional<Key> unseal(EpochRecord epoch, GrantedTeams teams) {
        return epoch.unsealAsOwner(engine, key);
    }

    @Override
    Key signingKey(List<Seat> seats, GrantedTeams teams) {
        return key;
    }

    @Override
    public void close() {
        key.close();
    }
}
