package org.cloister.cli.internal.teams;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.team.internal.model.GroupChange;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Renew a group's keys, keeping its members.", footer = "  cloister group rotate finance")
final class GroupRotateCommand implements Action {
    @Parameters(paramLabel = "NAME", description = "The group.")
    String name;

    @Override
    public Report run(Session session) throws IOException {
        GroupChange change = session.administration().rotateGroup(name);
        return GroupReports.rotation(change).note("Each of its vaults gets a new key when it is next written.");
    }
}
