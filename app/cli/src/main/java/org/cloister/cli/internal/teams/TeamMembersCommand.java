package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.vault.internal.usecase.TeamView;
import picocli.CommandLine.Command;

@Command(
        description = "List the people who have an enrolled device or a grant, and what they hold.",
        footer = {"  cloister team members", "  cloister team members --json"})
final class TeamMembersCommand implements Action {
    @Override
    public Report run(Session session) throws IOException {
        List<TeamView.Person> people = session.team().people();
        return new Report(people.stream().map(TeamMembersCommand::toJson).toList())
                .table(people.stream().map(TeamMembersCommand::toRow).toList())
                .noteIf(people.isEmpty(), "Nobody is enrolled. `cloister team requests` shows who is waiting.");
    }

    private static Json toJson(TeamView.Person person) {
        return GrantReports.with(
                new Json().with("address", person.address()).with("devices", person.devices()), person.holding());
    }

    private static List<String> toRow(TeamView.Person person) {
        return List.of(
                person.address().text(),
                Text.count(person.devices(), "device"),
                person.holding().isEmpty() ? "" : person.holding().toString());
    }
}
