package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.util.Set;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.GroupChange;
import org.cloister.vault.internal.usecase.Admission;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {"Create a group.", "Its members need not have enrolled yet."},
        footer = {
            "  cloister group create finance a@example.org b@example.org",
            "  cloister group create everyone --from staff.csv"
        })
final class GroupCreateCommand implements Action {
    @Mixin
    GroupArguments group;

    @Override
    public Report run(Session session) throws IOException {
        Set<Address> people = group.people(session);
        Admission admission = session.admission();
        GroupChange change = admission.createGroup(group.name, people);
        if (group.isNamedLikeAPerson()) {
            session.output()
                    .note(change.group() + " is taken as the group's name, not as a member. To undo that: "
                            + Text.command("group", "delete", change.group()));
        }
        if (admission.awaitsIssue()) {
            return GroupReports.approved(
                    change, "creating " + change.group() + " with " + Text.count(change.size(), "member"));
        }
        return GroupReports.addition(session, change, "Created " + change.group())
                .note(
                        people.isEmpty()
                                ? "To add people: " + Text.command("group", "add", change.group(), "EMAIL")
                                : "A vault's owner can now run: "
                                        + Text.command("share", "VAULT", "--group", change.group()));
    }
}
