package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.util.Set;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.GroupChange;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Remove people from a group, and renew its key.",
            "If one of them is not a member, nobody is removed."
        },
        footer = {"  cloister group remove finance b@example.org", "  cloister group remove finance --from leavers.csv"
        })
final class GroupRemoveCommand implements Action {
    @Mixin
    GroupArguments group;

    @Override
    public Report run(Session session) throws IOException {
        Set<Address> people = group.atLeastOne(session);
        GroupChange change = session.administration().removeFromGroup(group.name, people);
        return GroupReports.removal(change).note(Text.AFTER_REMOVAL);
    }
}
