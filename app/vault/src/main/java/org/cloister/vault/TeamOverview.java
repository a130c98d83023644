package org.cloister.vault;

import java.util.List;
import org.cloister.team.PendingRequest;
import org.jspecify.annotations.Nullable;

/**
 * A team at a glance.
 *
 * @param obstacle why the team's folder cannot be read as it is, in which case the lists are empty
 */
public record TeamOverview(
        TeamStatus status,
        List<TeamView.Enrolled> members,
        List<PendingRequest> requests,
        List<TeamView.GroupSummary> groups,
        @Nullable Obstacle obstacle) {}
