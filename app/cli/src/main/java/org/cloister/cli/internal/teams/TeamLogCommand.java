package org.cloister.cli.internal.teams;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Exit;
import org.cloister.cli.internal.shell.Failure;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.TeamEvent;
import picocli.CommandLine.Command;

@Command(
        description = "Verify the team's whole log, and show who did what and when, oldest first.",
        footer = {"  cloister team log", "  cloister team log | grep a@example.org"})
final class TeamLogCommand implements Action {
    private static final String FORKED = "*";

    @Override
    public Report run(Session session) throws IOException {
        session.output().status().show("Reading the log");
        List<Json> json = new ArrayList<>();
        List<List<String>> rows = new ArrayList<>();
        List<Finding> findings = session.team().auditLog(event -> {
            if (session.output().isJson()) {
                json.add(toJson(event));
            } else {
                rows.add(toRow(event));
            }
        });
        Report report = new Report(json)
                .table(rows)
                .noteIf(
                        rows.stream().anyMatch(row -> row.getFirst().endsWith(FORKED)),
                        FORKED + " was done on one branch of a fork, unknown to another.");
        findings.forEach(finding -> report.note(finding.message()));
        return switch (Finding.gravest(findings)) {
            case HARMLESS -> report;
            case UNSETTLED -> report.failing(new Failure(Exit.SYNCING, "The log cannot all be verified yet."));
            case DAMAGED -> report.failing(new Failure(Exit.DAMAGED, "The log fails verification."));
        };
    }

    private static List<String> toRow(TeamEvent event) {
        return List.of(
                event.entry() + (event.forked() ? FORKED : ""),
                Text.time(event.time()),
                event.administrator(),
                event.action().toString(),
                requireNonNullElse(event.group(), requireNonNullElse(event.newAdministrator(), "")),
                event.people().stream().map(Address::text).collect(joining(" "))
                        + (event.holding() == null ? "" : " now holds " + event.holding()));
    }

    private static Json toJson(TeamEvent event) {
        return new Json()
                .with("entry", event.entry())
                .with("time", event.time())
                .with("administrator", event.administrator())
                .with("action", event.action())
                .with("group", event.group())
                .with("people", event.people())
                .with("newAdministrator", event.newAdministrator())
                .with("holding", GrantReports.toJson(event.holding()))
                .with("forked", event.forked());
    }
}
