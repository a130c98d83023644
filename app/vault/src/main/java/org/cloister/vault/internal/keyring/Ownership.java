package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.vault.internal.keyring.AccessList.Phase;

/**
 * What only a vault's owner does to its keyring. A new list's epoch is left to {@link Keyring#forWriting}: were it
 * written first, a crash could leave keys sealed to readers that no list shows.
 */
public final class Ownership {
    private final Keyring keyring;
    private final Keyring.Place place;
    private final OwnerHolder owner;
    private final InstantSource clock;

    public Ownership(Keyring keyring, OwnerHolder owner, InstantSource clock) {
        this.keyring = keyring;
        this.place = keyring.place();
        this.owner = owner;
        this.clock = clock;
    }

    /** The grants of the newest list, read again now. */
    public List<Grant> grants() throws IOException {
        return onlyHead().grants();
    }

    /** Writes the next access list, unless the change changes nothing. */
    public void changeGrants(UnaryOperator<List<Grant>> change) throws IOException {
        locked(() -> {
            AccessList last = onlyHead();
            if (last.phase() == Phase.FROZEN) {
                throw AccessList.frozen();
            }
            List<Grant> grants = change.apply(last.grants());
            return !grants.equals(last.grants()) && follow(List.of(last), grants, Phase.OPEN);
        });
    }

    /** Stops or resumes all writing. Ending the vault drops every grant. */
    public void enter(Phase phase) throws IOException {
        locked(() -> {
            AccessList last = onlyHead();
            return last.phase() != phase
                    && follow(List.of(last), phase == Phase.ENDED ? List.of() : last.grants(), phase);
        });
    }

    /** Says that the vault is protected by this era's ledger, which must be in storage. The keyring writes no more after it. */
    public void protect(Era era) throws IOException {
        locked(() -> {
            AccessList last = onlyHead();
            if (last.phase() != Phase.OPEN) {
                throw AccessList.frozen();
            }
            return follow(List.of(last), last.grants(), Phase.OPEN, Optional.of(era));
        });
    }

    /** Merges a forked access list, and returns false if it is not forked. */
    public boolean merge() throws IOException {
        return locked(() -> {
            ListHistory history = keyring.resurvey().history();
            return history.heads().size() > 1 && follow(history.heads(), history.mergedGrants(), history.mergedPhase());
        });
    }

    /** Hands the vault to a key whose records are in the keyring already. */
    public void handOver(VaultKey successor) throws IOException {
        locked(() -> {
            onlyHead();
            byte[] record = Succession.sign(place.vault(), successor, clock.instant(), owner)
                    .bytes();
            place.storage().successions().write(record);
            place.seen().successions().write(record);
            return true;
        });
    }

    /** Moves the successions that compete with this owner's into another folder, and returns how many there were. */
    public int setRivalsAside(RecordFolder aside) throws IOException {
        List<Id> rivals = new Lineage(place.vault().id(), place.storage(), place.seen()).rivalsOf(place.vault());
        for (Id rival : rivals) {
            aside.write(place.storage().successions().read(rival));
        }
        place.storage().successions().delete(rivals);
        return rivals.size();
    }

    private AccessList onlyHead() throws IOException {
        Survey survey = keyring.resurvey();
        Obstacles.throwGravest(
                survey.retirement().or(survey::listObstacle).stream().toList());
        return survey.newest();
    }

    private boolean follow(List<AccessList> parents, List<Grant> grants, Phase phase) throws IOException {
        return follow(parents, grants, phase, Era.newestOf(parents));
    }

    /** Storage first: a profile that is ahead of storage would refuse to write. */
    private boolean follow(List<AccessList> parents, List<Grant> grants, Phase phase, Optional<Era> era)
            throws IOException {
        AccessList next = AccessList.sign(
                place.vault(),
                parents,
                clock.instant(),
                parents.getFirst().settings().in(era),
                grants,
                phase,
                owner);
        place.storage().lists().write(next.record().bytes());
        place.seen().lists().write(next.record().bytes());
        return true;
    }

    /** So that two commands of one profile cannot fork the list. */
    private boolean locked(FolderLock.Work<Boolean> work) throws IOException {
        return FolderLock.during(place.seen().path(), work);
    }
}
