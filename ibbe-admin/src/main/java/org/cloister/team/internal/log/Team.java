package org.cloister.team.internal.log;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.Chain;
import org.cloister.crypto.internal.storage.FolderWatch;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.format.ObjectSource;
import org.jspecify.annotations.Nullable;

/** A pinned team's verified log, as of one reading. Not safe for several threads. */
public final class Team {
    /** A reading that a collection disturbs is made again, this many times at most. */
    private static final int READINGS = 4;

    private final KnownTeam known;
    private final Packing packing;
    private final Shelf storage;
    private final Shelf seen;
    private final TeamLog log;
    private final boolean inReach;
    private final List<TeamState> heads = new ArrayList<>();
    private @Nullable FolderWatch watch;

    private Team(KnownTeam known, Shelf storage, Shelf seen) throws IOException {
        this.known = known;
        this.packing = Packing.of(known);
        this.storage = storage;
        this.seen = seen;
        this.inReach = known.folder().allegedTeams().contains(known.id());
        Chain.Rules rules = new Chain.Rules(
                Kind.LOG_ENTRY,
                known.id(),
                known.charter().key().signer(),
                "The log of the team " + known.name(),
                "an administrator, with `cloister team check --repair`,",
                "cloister team check --repair");
        this.log = new TeamLog(rules, storage, seen, known.isAdministered());
        for (SignedRecord head : log.heads()) {
            heads.add(new TeamState(known.charter(), LogEntry.read(head), objects()));
        }
    }

    /** Reads the log. A folder that is behind or out of reach is no failure yet, but an {@link #obstacle}. */
    public static Team read(KnownTeam known) throws IOException {
        // The profile first: whatever another process has noted there by now is in storage too.
        Shelf seen = Shelf.of(known.kept());
        return read(known, seen, Shelf.of(known.folder()));
    }

    /** Reads the log anew, but not the packs that this reading has opened. */
    public Team again() throws IOException {
        Team next = read(known, seen.again(), storage.again());
        if (heads.size() == 1 && next.heads.size() == 1) {
            next.heads.getFirst().recallNamesFrom(heads.getFirst());
        }
        return next;
    }

    private static Team read(KnownTeam known, Shelf seen, Shelf storage) throws IOException {
        Team team = new Team(known, storage, seen);
        for (int left = READINGS - 1; left > 0 && team.wasDisturbed(); left--) {
            Shelf kept = team.seen.again();
            team = new Team(known, team.storage.again(), kept);
        }
        team.log.keep(team.packing);
        return team;
    }

    private boolean wasDisturbed() throws IOException {
        return log.obstacle().isPresent() && (storage.isOutdated() || seen.isOutdated());
    }

    public KnownTeam known() {
        return known;
    }

    /** Whether the log in storage is no longer what was read. */
    public boolean isOutdated() throws IOException {
        if (watch == null) {
            FolderWatch fromNow = new FolderWatch(known.folder().log().path());
            if (storage.isOutdated()) {
                return true;
            }
            watch = fromNow;
        }
        return watch.hasChanged();
    }

    /** Why this may not be the team's present state, so that nothing may be written on the strength of it. */
    public Optional<CloisterException> obstacle() {
        return inReach ? log.obstacle() : Optional.of(outOfReach());
    }

    /** Whether the obstacle is a fork, and nothing else. */
    public boolean isForked() {
        return obstacle().isPresent() && gap().isEmpty();
    }

    /** Any obstacle but a fork. */
    public Optional<CloisterException> gap() {
        return inReach ? log.gap() : Optional.of(outOfReach());
    }

    public void requireInReach() throws CloisterException {
        if (!inReach) {
            throw outOfReach();
        }
    }

    private CloisterException outOfReach() {
        return CloisterException.syncing("The team " + known.name() + " is not in "
                + known.folder().path() + ". Let that folder sync, or say where it is now with --team DIR.");
    }

    /** The state to write by. */
    public TeamState current() throws CloisterException {
        Optional<CloisterException> obstacle = obstacle();
        if (obstacle.isPresent()) {
            throw obstacle.get();
        }
        return heads.getFirst();
    }

    /** The best state to read by, obstacle or not. */
    public TeamState newest() throws CloisterException {
        return heads.isEmpty() ? current() : heads.getFirst();
    }

    /** The state after each entry that no other follows, newest first. */
    public List<TeamState> heads() {
        return List.copyOf(heads);
    }

    /** Whether the log has this entry. For one older than all that the profile has seen, it takes the archives' word. */
    public boolean hasEntry(Id entry) throws IOException {
        return log.has(entry);
    }

    /** The same, proved by hashes from a head. That may take reading the log back to the entry. */
    public boolean provesEntry(Id entry) throws IOException {
        return log.proves(entry);
    }

    /** Every entry that is here, newest first. It reads the whole log. */
    public List<SignedRecord> entries() throws IOException {
        return log.all();
    }

    public TeamLog log() {
        return log;
    }

    public Packing packing() {
        return packing;
    }

    public Shelf storage() {
        return storage;
    }

    public Shelf seen() {
        return seen;
    }

    public ObjectSource objects() {
        return storage::read;
    }
}
