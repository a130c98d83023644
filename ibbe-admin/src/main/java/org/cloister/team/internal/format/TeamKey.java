package org.cloister.team.internal.format;

import java.util.Arrays;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.jspecify.annotations.Nullable;

/** A team's id and the key that its enclave signs with: all that it takes to verify the team's records. */
public final class TeamKey {
    private final Id team;
    private final byte[] signer;

    public TeamKey(Id team, byte[] signer) {
        this.team = team;
        this.signer = signer.clone();
    }

    public Id team() {
        return team;
    }

    public byte[] signer() {
        return signer.clone();
    }

    SignedRecord verify(Kind kind, byte[] record) throws CloisterException {
        return Envelope.require(kind, record, team, signer);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TeamKey key && team.equals(key.team) && Arrays.equals(signer, key.signer);
    }

    @Override
    public int hashCode() {
        return team.hashCode();
    }
}
