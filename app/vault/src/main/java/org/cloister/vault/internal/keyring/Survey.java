package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.Chain;
import org.cloister.crypto.internal.storage.Floods;
import org.cloister.crypto.internal.storage.FolderWatch;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.log.Team;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a keyring and of the teams that it names: which epochs are valid, which are fresh, and whether anything
 * may be written. It holds no key.
 */
final class Survey {
    /** Each is remembered with its cause, and anyone can plant one. */
    private static final int MAX_UNUSABLE = 10_000;

    private final VaultKey vault;
    private final GrantedTeams teams;
    private final FolderWatch watch;
    private final Chain chain;
    private final Lineage lineage;
    private final Map<Id, AccessList> lists = new HashMap<>();
    private final AccessList newest;
    /** Whether storage has a list that converts the vault. With only the profile's copy of one, storage is behind. */
    private final boolean hasEnded;

    private final List<Seat> seats = new ArrayList<>();
    private final Map<Id, EpochRecord> valid = new HashMap<>();
    private final Map<Id, CloisterException> unusable = new HashMap<>();
    private final Set<Id> forged = new HashSet<>();
    private final List<CloisterException> obstacles = new ArrayList<>();

    /** The epochs that an earlier survey found valid are not verified again, but must still be in storage. */
    Survey(Keyring.Place place, GrantedTeams teams, Map<Id, EpochRecord> validBefore) throws IOException {
        this.vault = place.vault();
        this.teams = teams;
        this.watch = new FolderWatch(place.storage().path());
        this.chain = listsIn(place);
        this.lineage = new Lineage(vault.id(), place.storage(), place.seen());
        lineage.keep();
        listObstacle().ifPresent(obstacles::add);
        for (SignedRecord link : chain.links()) {
            lists.put(link.id(), AccessList.read(link));
        }
        if (lists.isEmpty()) {
            throw chain.obstacle().orElseThrow();
        }
        this.newest = heads().getFirst();
        this.hasEnded = newest.phase() == AccessList.Phase.ENDED
                && place.storage().lists().list().containsKey(newest.id());
        if (newest.phase() == AccessList.Phase.FROZEN) {
            obstacles.add(AccessList.frozen());
        }
        LostUnshare.obstacle(newest, place.seen()).ifPresent(obstacles::add);
        readSeats();
        readEpochs(place.storage().epochs(), validBefore);
        checkTeamsAreNotBehind();
    }

    static Chain listsIn(Keyring.Place place) throws IOException {
        Chain.Rules rules = new Chain.Rules(
                Kind.ACCESS_LIST,
                place.vault().id(),
                place.vault().owner().signingKey(),
                "The vault's access list",
                "its owner, with `cloister check --repair`,",
                "cloister check --repair");
        return Chain.read(rules, place.storage().lists(), place.seen().lists());
    }

    /** The lists that no other follows, newest first: several in a fork. */
    List<AccessList> heads() {
        return chain.heads().stream().map(head -> lists.get(head.id())).toList();
    }

    AccessList newest() {
        return newest;
    }

    /** The newest list's grants as they are now. Complete only if there is no obstacle. */
    List<Seat> seats() {
        return List.copyOf(seats);
    }

    Map<Id, EpochRecord> valid() {
        return valid;
    }

    /** The epoch files that are not valid, and why. */
    Map<Id, CloisterException> unusable() {
        return unusable;
    }

    /** Whether an unusable epoch file is whole, but was never valid. Anyone can plant one, so it is no sign of damage. */
    boolean isForged(Id epoch) {
        return forged.contains(epoch);
    }

    /** Why no contents may be written. */
    Optional<CloisterException> obstacle() {
        return Obstacles.gravest(obstacles);
    }

    /** Why the list may not be changed. Unlike writing, that waits for no team and for no member's record. */
    Optional<CloisterException> listObstacle() {
        return Obstacles.gravest(Stream.of(chain.obstacle(), lineage.obstacle(), lineage.tooNewBy(vault))
                .flatMap(Optional::stream)
                .toList());
    }

    /** Why this owner key's time is over, if it is. */
    Optional<CloisterException> retirement() {
        if (lineage.hasSuccessor(vault)) {
            return Optional.of(
                    CloisterException.noAccess("This vault has new keys since it was unlocked. Unlock it again."));
        }
        return hasEnded ? Optional.of(newest.ended()) : Optional.empty();
    }

    /** Every list, if all are here. They may be forked. */
    ListHistory history() throws CloisterException {
        Obstacles.throwGravest(chain.gap().stream().toList());
        return new ListHistory(Map.copyOf(lists), heads());
    }

    boolean isOutdated() throws IOException {
        return watch.hasChanged() || teams.isOutdated();
    }

    /**
     * Whether everyone who can open this epoch may read what is written now (R12), and later readers can be given its key.
     * Ask only if there is no obstacle.
     */
    boolean isFresh(Id id) throws IOException {
        return isFresh(id, newest);
    }

    /** The same, passing over lists that only start an era: protecting a vault must not make each file due for a copy. */
    boolean isFreshButForEras(Id id) throws IOException {
        for (AccessList list = newest; list != null; list = beforeItsEra(list)) {
            if (isFresh(id, list)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable AccessList beforeItsEra(AccessList list) {
        List<Id> parents = list.record().parents();
        AccessList parent = parents.size() == 1 ? lists.get(parents.getFirst()) : null;
        boolean onlyStartsEra = parent != null
                && !parent.settings().era().equals(list.settings().era())
                && grantIdsOf(parent).equals(grantIdsOf(list));
        return onlyStartsEra ? parent : null;
    }

    private static List<Id> grantIdsOf(AccessList list) {
        return list.grants().stream().map(grant -> grant.record().id()).toList();
    }

    private boolean isFresh(Id id, AccessList list) throws IOException {
        EpochRecord epoch = valid.get(id);
        return epoch != null
                && epoch.list().id().equals(list.id())
                && teamEpochsOf(epoch.seats()).equals(teamEpochsOf(seats))
                && mayBeParent(epoch);
    }

    /**
     * Whether a new epoch may wrap this one's key. If its maker had seen more of a team's log than is here, it may date
     * from after a removal, and a new epoch would hand it to the member who was removed.
     */
    boolean mayBeParent(EpochRecord epoch) throws IOException {
        for (Seat seat : epoch.seats()) {
            Optional<Team> team = sealedTo(seat.grant());
            if (team.isPresent() && !team.get().hasEntry(seat.logEntry())) {
                return false;
            }
        }
        return true;
    }

    /** {@link #mayBeParent} takes the word of a team's archives for old entries. A key is passed on only after this. */
    void requireProofOfParent(Id epoch) throws IOException {
        for (Seat seat : Objects.requireNonNull(valid.get(epoch)).seats()) {
            Optional<Team> team = sealedTo(seat.grant());
            if (team.isPresent() && !team.get().provesEntry(seat.logEntry())) {
                throw CloisterException.syncing("The log of the team "
                        + team.get().known().name()
                        + " has not arrived whole. Let its folder finish syncing, then try again.");
            }
        }
    }

    private void readSeats() throws IOException {
        for (Grant grant : newest.grants()) {
            try {
                seats.add(teams.currentSeat(grant));
            } catch (CloisterException e) {
                obstacles.add(e);
            }
        }
    }

    private void readEpochs(RecordFolder folder, Map<Id, EpochRecord> validBefore) throws IOException {
        for (Map.Entry<Id, List<Path>> claim : folder.list().entrySet()) {
            try {
                byte[] bytes = folder.read(claim.getKey(), claim.getValue());
                EpochRecord known = validBefore.get(claim.getKey());
                valid.put(claim.getKey(), known != null ? known : readEpoch(claim.getKey(), bytes));
            } catch (CloisterException e) {
                unusable.put(claim.getKey(), e);
                if (unusable.size() > MAX_UNUSABLE) {
                    throw Floods.refusal(folder.path(), MAX_UNUSABLE + " epoch files that cannot be used");
                }
            }
        }
    }

    private EpochRecord readEpoch(Id id, byte[] bytes) throws CloisterException {
        try {
            return verifyEpoch(bytes);
        } catch (CloisterException e) {
            if (e.reason() == CloisterException.Reason.DAMAGED) {
                forged.add(id);
            }
            throw e;
        }
    }

    private EpochRecord verifyEpoch(byte[] bytes) throws CloisterException {
        SignedRecord record = Envelope.parse(bytes)
                .flatMap(Envelope::verifySelfSigned)
                .filter(signed -> signed.scope().equals(vault.id()))
                .orElseThrow(() -> Fields.malformed(Kind.VAULT_EPOCH));
        if (EpochRecord.isSignedByWriter(record, vault, seats)) {
            record.tooNew().ifPresent(obstacles::add);
        }
        return EpochRecord.read(record, lists);
    }

    /** The vault's folder may bring news of a removal before the team's does, in an epoch that the team signed. */
    private void checkTeamsAreNotBehind() throws IOException {
        for (EpochRecord epoch : valid.values()) {
            for (Seat seat : epoch.seats()) {
                Optional<Team> team =
                        sealedTo(seat.grant()).filter(each -> each.obstacle().isEmpty());
                if (team.isPresent()
                        && seat.teamEpoch().height()
                                > team.get().current().entry().height()) {
                    obstacles.add(CloisterException.syncing(
                            "The folder of the team " + team.get().known().name()
                                    + " is behind this vault. Let it finish syncing; if it was restored from a backup,"
                                    + " its administrator must run `cloister team check --repair`."));
                    return;
                }
            }
        }
    }

    /** A grant's team, if new epochs are sealed to one of its groups or to a policy in it. */
    private Optional<Team> sealedTo(Grant grant) throws IOException {
        boolean listed = newest.grants().stream().anyMatch(each -> each.team().equals(grant.team()));
        return listed ? teams.of(grant) : Optional.empty();
    }

    private static List<Id> teamEpochsOf(Collection<Seat> seats) {
        return seats.stream().map(seat -> seat.teamEpoch().id()).toList();
    }
}
