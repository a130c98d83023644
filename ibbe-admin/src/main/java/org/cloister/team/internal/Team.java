package org.cloister.team.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.Chain;
import org.cloister.crypto.internal.storage.FolderWatch;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.format.ObjectSource;

/** A pinned team's verified log, as of one reading. Not safe for several threads. */
public final class Team {
    private final KnownTeam known;
    private final FolderWatch watch;
    private final Chain log;
    private final Set<Id> entries;
    private final boolean inReach;
    private final List<TeamState> heads = new ArrayList<>();

    private Team(KnownTeam known) throws IOException {
        this.known = known;
        this.watch = new FolderWatch(known.folder().log().path());
        this.inReach = known.folder().allegedTeams().contains(known.id());
        Chain.Rules rules = new Chain.Rules(
                Kind.LOG_ENTRY,
                known.id(),
                known.charter().key().signer(),
                "The log of the team " + known.name(),
                "an administrator",
                "cloister team check --repair");
        this.log = Chain.read(rules, known.folder().log(), known.kept().log());
        this.entries = log.links().stream().map(SignedRecord::id).collect(Collectors.toSet());
        for (SignedRecord head : log.heads()) {
            heads.add(new TeamState(known.charter(), LogEntry.read(head), objects()));
        }
    }

    /** Reads the log. A folder that is behind or out of reach is no failure yet, but an {@link #obstacle}. */
    public static Team read(KnownTeam known) throws IOException {
        return new Team(known);
    }

    public KnownTeam known() {
        return known;
    }

    /** Whether the log in storage is no longer what was read. */
    public boolean isOutdated() throws IOException {
        return watch.hasChanged();
    }

    /** Why this may not be the team's present state, so that nothing may be written on the strength of it. */
    public Optional<CloisterException> obstacle() {
        return inReach ? log.obstacle() : Optional.of(outOfReach());
    }

    void requireInReach() throws CloisterException {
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

    public boolean hasEntry(Id entry) {
        return entries.contains(entry);
    }

    /** Every entry that is here, newest first. */
    List<SignedRecord> entries() {
        return log.links();
    }

    Chain log() {
        return log;
    }

    ObjectSource objects() {
        return known.folder().objects()::read;
    }
}
