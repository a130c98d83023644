package org.cloister.cli.teams;

import java.io.IOException;
import java.util.List;
import org.cloister.cli.shell.Action;
import org.cloister.cli.shell.Json;
import org.cloister.cli.shell.Report;
import org.cloister.cli.shell.Session;
import org.cloister.cli.shell.Text;
import org.cloister.vault.TeamView;
import picocli.CommandLine.Command;

@Command(
        description = "List the people who have an enrolled device.",
        footer = {"  cloister team members", "  cloister team members --json"})
final class TeamMembersCommand implements Action {
    @Override
    public Report run(Session session) throws IOException {
        List<TeamView.Enrolled> members = session.team().members();
        return new Report(members.stream()
                        .map(member ->
                                new Json().with("address", member.address()).with("devices", member.devices()))
                        .toList())
                .table(members.stream()
                        .map(member -> List.of(member.address().text(), Text.count(member.devices(), "device")))
                        .toList())
                .noteIf(members.isEmpty(), "Nobody is enrolled. `cloister team requests` shows who is waiting.");
    }
}
