package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.team.internal.model.Address;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "List a group's members, one address a line, sorted.",
        footer = {"  cloister group members finance", "  cloister group members finance > finance.txt"})
final class GroupMembersCommand implements Action {
    @Parameters(paramLabel = "NAME", description = "The group.")
    String name;

    @Override
    public Report run(Session session) throws IOException {
        List<Address> members = session.team().membersOf(name);
        Report report = new Report(members);
        members.forEach(member -> report.line(member.text()));
        return report;
    }
}
