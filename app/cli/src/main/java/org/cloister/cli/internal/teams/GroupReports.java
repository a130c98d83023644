package org.cloister.cli.internal.teams;

import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Text;
import org.cloister.team.internal.model.GroupChange;

/** What the commands that change a group say alike. */
final class GroupReports {
    private GroupReports() {}

    /** Reports a change, given a sentence on it that ends with the group's name. */
    static Report of(GroupChange change, String what) {
        return new Report(toJson(change, false))
                .line(what + ", which has " + Text.count(change.size(), "member") + ".");
    }

    /** The same for a change that a separate auditor has approved. */
    static Report approved(GroupChange change, String what) {
        return new Report(toJson(change, true)).line("Approved " + what + ".").note(ApprovalReports.NEXT_STEP);
    }

    private static Json toJson(GroupChange change, boolean awaitsIssue) {
        return new Json()
                .with("group", change.group())
                .with("changed", change.changed())
                .with("unchanged", change.unchanged())
                .with("members", change.size())
                .with("awaitsIssue", awaitsIssue);
    }
}
