package org.cloister.cli.internal.teams;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.team.internal.model.Approvals;
import org.cloister.vault.internal.model.Problem;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Apply all that a separate auditor has approved, in one log entry.",
            "An approval that cannot be applied is named, and stops no other."
        },
        footer = "  cloister team issue")
final class TeamIssueCommand implements Action {
    @Override
    public Report run(Session session) throws IOException {
        Approvals outcome = session.administration().issue();
        Report report = new Report(new Json()
                .with(
                        "issued",
                        outcome.good().stream().map(ApprovalReports::toJson).toList())
                .with(
                        "skipped",
                        outcome.skipped().stream().map(ApprovalReports::toJson).toList())
                .with(
                        "unread",
                        outcome.unread().stream().map(Approvals.Unread::path).toList())
                .with("postponed", outcome.postponed()));
        ApprovalReports.describe(outcome.good()).forEach(line -> report.line("Issued: " + line));
        ApprovalReports.describe(outcome.skipped()).forEach(line -> report.line("Skipped: " + line));
        if (outcome.good().isEmpty()) {
            report.line("Nothing was issued.");
        }
        return report.noteIf(
                        outcome.postponed() > 0,
                        "One log entry had no room for " + Text.count(outcome.postponed(), "more approval")
                                + ". Run `cloister team issue` again.")
                .problems(outcome.unread().stream()
                        .map(file -> new Problem(file.path(), file.reason(), file.message()))
                        .toList());
    }
}
