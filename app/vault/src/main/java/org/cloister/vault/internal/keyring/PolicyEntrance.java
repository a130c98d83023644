package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.team.internal.history.GrantHistory;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.member.Member;
import org.cloister.team.internal.model.Address;

/** Whether a policy lets a member in, and the words for it if not. What they can open is up to their keys alone. */
record PolicyEntrance(Member member, Team team, Policy policy) {
    /** Empty if the member meets the policy; in a fork, on any branch. */
    Optional<CloisterException> refusal() throws IOException {
        List<CloisterException> refusals = new ArrayList<>();
        team.obstacle().ifPresent(refusals::add);
        for (TeamState state : team.heads()) {
            try {
                enter(state);
                return Optional.empty();
            } catch (CloisterException e) {
                refusals.add(e);
            }
        }
        return Obstacles.gravest(refusals);
    }

    /** If the log says that the member has met the policy and no longer does: since when. It reads the whole log. */
    Optional<String> loss() throws IOException {
        return GrantHistory.dayOfLoss(team, member.address(), holding -> holding.opens(policy))
                .map(day -> "You no longer meet the policy `" + policy + "`: your attributes changed on " + day
                        + ". If that is a mistake, ask an administrator of "
                        + team.known().name() + ".");
    }

    private void enter(TeamState state) throws IOException {
        Address address = member.address();
        member.delivery(team, state);
        Attributes held = state.grants().holdingOf(address).attributes();
        Optional<Policy> unmet = held == null ? Optional.of(policy) : policy.unmetBy(held);
        if (unmet.isPresent()) {
            throw CloisterException.noAccess(address + " does not meet the vault's policy `" + policy + "`"
                    + (unmet.get().equals(policy) ? "" : ", of which `" + unmet.get() + "` is unmet")
                    + ". Ask an administrator of " + team.known().name()
                    + " for a grant; if you have one, let the team folder finish syncing.");
        }
    }
}
