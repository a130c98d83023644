package org.cloister.team.internal.publish;

import java.io.IOException;
import java.util.List;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.jspecify.annotations.Nullable;

/** Readies a team for each of an administrator's commands. Call it under the team's lock. */
public final class Upkeep {
    private final KnownTeam known;
    private @Nullable Team last;

    public Upkeep(KnownTeam known) {
        this.known = known;
    }

    /** Finishes a change that was cut short, heals the state, collects if that is due, and returns the team as it is then. */
    public Team prepare() throws IOException {
        Publication.finishInterrupted(known);
        Team team = last == null ? Team.read(known) : last.again();
        try {
            if (!isOwnNextStep(team)) {
                Spares.exchange(team);
            }
            if (Collector.isDue(team)) {
                Collector.collect(team);
                team = team.again();
            }
        } catch (IOException e) {
            // Tidying must not hold up a removal. It loses nothing by stopping, and the next command takes it up.
            team = Team.read(known);
        }
        last = team;
        return team;
    }

    /** Whether all that has happened since the last command is that command's own parcel. */
    private boolean isOwnNextStep(Team team) {
        if (last == null || last.heads().size() != 1 || team.heads().size() != 1) {
            return false;
        }
        SignedRecord head = team.heads().getFirst().entry();
        return head.parents().equals(List.of(last.heads().getFirst().entry().id()))
                && team.seen().parcels().stream()
                        .anyMatch(parcel -> parcel.cover().tips().contains(head.id()));
    }
}
