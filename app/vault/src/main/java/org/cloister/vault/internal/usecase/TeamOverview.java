package org.cloister.vault.internal.usecase;

import java.util.List;
import java.util.SortedMap;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Approvals;
import org.cloister.team.internal.model.Holding;
import org.cloister.team.internal.model.PendingRequest;

/** A team at a glance. */
public record TeamOverview(
        TeamStatus status,
        List<TeamView.Enrolled> members,
        SortedMap<Address, Holding> holdings,
        List<PendingRequest> requests,
        Approvals approvals,
        List<TeamView.GroupSummary> groups) {

    public List<TeamView.Person> people() {
        return TeamView.Person.listOf(members, holdings);
    }

    /** The groups that this profile can share a vault with: none, unless it is enrolled. */
    public List<TeamView.GroupSummary> groupsToShareWith() {
        TeamStatus.Device device = status.device();
        return device != null && device.standing() == TeamStatus.Standing.ENROLLED ? groups : List.of();
    }
}
