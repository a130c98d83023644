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
        description = {"Add people to a group.", "They can then read all that is in its vaults, old files too."},
        footer = {"  cloister group add finance c@example.org", "  cloister group add finance --from joiners.csv"})
final class GroupAddCommand implements Action {
    @Mixin
    GroupArguments group;

    @Override
    public Report run(Session session) throws IOException {
        Set<Address> people = group.atLeastOne(session);
        Admission admission = session.admission();
        GroupChange change = admission.addToGroup(group.name, people);
        String whom = (change.changed().isEmpty() ? "nobody" : Text.people(change.changed())) + " to " + change.group();
        return (admission.awaitsIssue() && !change.changed().isEmpty()
                        ? GroupReports.approved(change, "adding " + whom)
                        : GroupReports.addition(session, change, "Added " + whom))
                .noteIf(!change.unchanged().isEmpty(), "Already in it: " + Text.people(change.unchanged()) + ".");
    }
}
