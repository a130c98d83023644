package org.cloister.team.internal.change;

import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import org.cloister.team.internal.format.Approval;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.log.Scratch;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.ApprovedChange;

/**
 * One change of an approval, with all that it takes to apply it.
 *
 * @param rosters those that the change names
 */
record Step(Approval approval, Change change, Scratch rosters, ApprovedChange summary) {
    Step stoppedBy(String obstacle) {
        ApprovedChange stopped = new ApprovedChange(
                summary.time(), summary.action(), summary.group(), summary.people(), summary.holding(), obstacle);
        return new Step(approval, change, rosters, stopped);
    }

    boolean isGood() {
        return summary.obstacle() == null;
    }

    boolean does(Change.Operation operation) {
        return change.operation() == operation;
    }

    boolean addsTo(Group group) {
        return does(Change.Operation.ADD) && group.id().equals(change.group());
    }

    static Set<Address> peopleIn(Collection<Step> steps) {
        return steps.stream().flatMap(step -> step.summary.people().stream()).collect(Collectors.toSet());
    }
}
