package org.cloister.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import org.cloister.team.Address;
import org.cloister.team.TeamEvent;
import picocli.CommandLine.Command;

@Command(
        description = "Show all that was done in the team, oldest first.",
        footer = {"  cloister team log", "  cloister team log | grep a@example.org"})
final class TeamLogCommand implements Action {
    @Override
    public Report run(Session session) throws IOException {
        session.output().status().show("Reading the log");
        List<TeamEvent> events = session.team().log();
        return new Report(events.stream().map(TeamLogCommand::toJson).toList())
                .table(events.stream().map(TeamLogCommand::toRow).toList());
    }

    private static List<String> toRow(TeamEvent event) {
        return List.of(
                Long.toString(event.entry()),
                Text.time(event.time()),
                event.administrator(),
                event.action().toString(),
                requireNonNullElse(event.group(), requireNonNullElse(event.newAdministrator(), "")),
                event.people().stream().map(Address::text).collect(joining(" ")));
    }

    private static Json toJson(TeamEvent event) {
        return new Json()
                .with("entry", event.entry())
                .with("time", event.time())
                .with("administrator", event.administrator())
                .with("action", event.action())
                .with("group", event.group())
                .with("people", event.people())
                .with("newAdministrator", event.newAdministrator());
    }
}
