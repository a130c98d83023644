package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.TeamKey;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;

/** The teams that a vault's grants name, each read when it is first needed and kept until it changes. */
final class GrantedTeams {
    private final TeamDirectory directory;
    private final Map<TeamKey, Team> read = new HashMap<>();

    GrantedTeams(TeamDirectory directory) {
        this.directory = directory;
    }

    Optional<Team> of(Grant grant) throws IOException {
        if (!read.containsKey(grant.team())) {
            Optional<KnownTeam> known = directory.find(grant.team());
            if (known.isPresent()) {
                read.put(grant.team(), Team.read(known.get()));
            }
        }
        return Optional.ofNullable(read.get(grant.team()));
    }

    /** A grant as its team is now, or why that cannot be known. */
    Seat currentSeat(Grant grant) throws IOException {
        TeamState state = of(grant)
                .orElseThrow(() -> CloisterException.syncing("This vault is shared with " + grant.grantee()
                        + " in a team that this profile does not know. Say where its folder is with --team DIR."))
                .current();
        Id entry = state.entry().id();
        return switch (grant.grantee()) {
            case Grantee.Members members -> {
                Group group = state.group(members.group()).orElseThrow(() -> notArrived("The group " + members));
                yield new Seat.OfGroup(grant, state.epochOf(group), entry);
            }
            case Grantee.Matches matches ->
                new Seat.OfPolicy(
                        grant,
                        matches.policy(),
                        state.grants().epoch().orElseThrow(() -> notArrived("The first grant of attributes")),
                        entry);
        };
    }

    boolean isOutdated() throws IOException {
        for (Team team : read.values()) {
            if (team.isOutdated()) {
                return true;
            }
        }
        return false;
    }

    /** Forgets each team that has changed, or that may have mended without its log changing. */
    void refresh() throws IOException {
        for (Map.Entry<TeamKey, Team> each : Map.copyOf(read).entrySet()) {
            if (each.getValue().obstacle().isPresent() || each.getValue().isOutdated()) {
                read.remove(each.getKey());
            }
        }
    }

    private static CloisterException notArrived(String what) {
        return CloisterException.syncing(
                what + " has not arrived in its team's folder. Let that finish syncing, then try again.");
    }
}
