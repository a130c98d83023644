package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Key;

/** Someone who has a way into a keyring: its owner, or a member of a team that it is shared in. */
public abstract sealed class Holder implements AutoCloseable permits OwnerHolder, MemberHolder {
    Holder() {}

    /** Takes note of a new survey, and tells what keeps this holder from the newest keys, if anything does. */
    abstract Optional<CloisterException> follow(Survey survey, GrantedTeams teams) throws IOException;

    /** Why this holder may only read, as of the last survey, however well all has synced. */
    abstract Optional<CloisterException> restriction();

    /** What the epoch holds for this holder, still to be checked against its commitment. Empty: not addressed to them. */
    abstract Optional<Key> unseal(EpochRecord epoch, GrantedTeams teams) throws IOException;

    /** A key that makes an epoch for these seats valid. It stays the holder's. */
    abstract Key signingKey(List<Seat> seats, GrantedTeams teams) throws IOException;

    @Override
    public abstract void close();
}
