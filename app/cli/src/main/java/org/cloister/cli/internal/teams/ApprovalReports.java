package org.cloister.cli.internal.teams;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Text;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.ApprovedChange;
import org.cloister.team.internal.model.Holding;
import org.cloister.team.internal.model.TeamEvent;
import org.jspecify.annotations.Nullable;

/** How approvals are shown, while they wait and when they are issued. */
final class ApprovalReports {
    static final String NEXT_STEP = "It takes effect when an administrator runs: cloister team issue";

    private ApprovalReports() {}

    static Json toJson(ApprovedChange change) {
        return new Json()
                .with("time", change.time())
                .with("action", change.action())
                .with("group", change.group())
                .with("people", change.people())
                .with("holding", GrantReports.toJson(change.holding()))
                .with("problem", change.obstacle());
    }

    /** What the changes do, with those that differ only in their people as one. */
    static List<String> describe(List<ApprovedChange> changes) {
        Map<Heading, List<Address>> people = new LinkedHashMap<>();
        for (ApprovedChange change : changes) {
            people.computeIfAbsent(
                            new Heading(change.action(), change.group(), change.holding(), change.obstacle()),
                            _ -> new ArrayList<>())
                    .addAll(change.people());
        }
        return people.entrySet().stream()
                .map(each -> each.getKey().describe(each.getValue()))
                .toList();
    }

    private record Heading(
            TeamEvent.Action action,
            @Nullable String group,
            @Nullable Holding holding,
            @Nullable String obstacle) {
        String describe(List<Address> people) {
            String who = people.isEmpty()
                    ? "nobody"
                    : Text.people(people.stream().distinct().toList());
            String what = switch (action) {
                case CREATE_GROUP -> "create " + group + " with " + who;
                case ADD_TO_GROUP -> "add " + who + " to " + group;
                case REMOVE_FROM_GROUP -> "remove " + who + " from " + group;
                case GRANT -> "let " + who + " hold " + holding;
                default -> "enrol " + Text.count(people.size(), "device") + " of " + who;
            };
            return what + "." + (obstacle == null ? "" : " " + obstacle);
        }
    }
}
