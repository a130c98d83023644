package org.cloister.vault;

import java.util.List;
import org.cloister.team.Approvals;
import org.cloister.team.PendingRequest;

/** A team at a glance. */
public record TeamOverview(
        TeamStatus status,
        List<TeamView.Enrolled> members,
        List<PendingRequest> requests,
        Approvals approvals,
        List<TeamView.GroupSummary> groups) {

    /** The groups that this profile can share a vault with: none, unless it is enrolled. */
    public List<TeamView.GroupSummary> groupsToShareWith() {
        TeamStatus.Device device = status.device();
        return device != null && device.standing() == TeamStatus.Standing.ENROLLED ? groups : List.of();
    }
}
