package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.util.List;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.GroupChange;

/** What the commands that change a group say alike. */
final class GroupReports {
    private GroupReports() {}

    /** Reports an addition, given a sentence on it that ends with the group's name. */
    static Report addition(Session session, GroupChange change, String what) {
        List<Address> waiting = unenrolled(session, change);
        return done(toJson(change, false), change, what)
                .noteIf(
                        !waiting.isEmpty(),
                        "No device is enrolled for " + Text.people(waiting)
                                + ". They get keys once they have run `cloister team join` and been approved.");
    }

    static Report removal(GroupChange change) {
        Json json = new Json()
                .with("group", change.group())
                .with("removed", change.changed())
                .with("members", change.size());
        return done(json, change, "Removed " + Text.people(change.changed()) + " from " + change.group());
    }

    static Report rotation(GroupChange change) {
        Json json = new Json().with("group", change.group()).with("members", change.size());
        return done(json, change, "Renewed the keys of " + change.group());
    }

    /** Reports an addition that a separate auditor has approved. */
    static Report approved(GroupChange change, String what) {
        return new Report(toJson(change, true)).line("Approved " + what + ".").note(ApprovalReports.NEXT_STEP);
    }

    /** The change has been made, so a team that cannot be read again must not turn it into a failure. */
    private static List<Address> unenrolled(Session session, GroupChange change) {
        try {
            return session.team().unenrolled(change.changed());
        } catch (IOException _) {
            return List.of();
        }
    }

    private static Report done(Json json, GroupChange change, String what) {
        return new Report(json).line(what + ", which has " + Text.count(change.size(), "member") + ".");
    }

    private static Json toJson(GroupChange change, boolean awaitsIssue) {
        return new Json()
                .with("group", change.group())
                .with("added", change.changed())
                .with("alreadyMembers", change.unchanged())
                .with("members", change.size())
                .with("awaitsIssue", awaitsIssue);
    }
}
