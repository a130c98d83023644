package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.team.internal.model.Approvals;
import org.cloister.team.internal.model.PendingRequest;
import org.cloister.team.internal.model.Replication;
import org.cloister.vault.internal.usecase.TeamView;
import picocli.CommandLine.Command;

@Command(
        description = "List the devices that wait for approval, and the approvals that wait to be issued.",
        footer = "  cloister team requests")
final class TeamRequestsCommand implements Action {
    @Override
    public Report run(Session session) throws IOException {
        TeamView team = session.team();
        List<PendingRequest> requests = team.requests();
        Approvals approvals = team.approvals();
        List<Json> json = new ArrayList<>();
        List<List<String>> rows = new ArrayList<>();
        for (PendingRequest request : requests) {
            json.add(new Json()
                    .with("kind", "request")
                    .with("address", request.address())
                    .with("time", request.time()));
            rows.add(List.of(request.address().text(), Text.time(request.time())));
        }
        Stream.concat(approvals.good().stream(), approvals.skipped().stream())
                .forEach(change -> json.add(ApprovalReports.toJson(change).with("kind", "approval")));

        Report report = new Report(json).table(rows);
        ApprovalReports.describe(approvals.good()).forEach(line -> report.line("Approved: " + line));
        ApprovalReports.describe(approvals.skipped()).forEach(line -> report.line("Void: " + line));
        approvals.unread().forEach(file -> report.note(file.message()));
        List<Replication> replications = team.status().replications().stream()
                .filter(each -> each.stage() == Replication.Stage.REQUESTED)
                .toList();
        replications.forEach(each -> report.note(each.administrator() + " asks to become an administrator. With their"
                + " code, the auditor runs: cloister team replicate approve --code CODE"));
        return report.noteIf(json.isEmpty() && replications.isEmpty(), "Nobody is waiting for approval.")
                .noteIf(
                        !requests.isEmpty(),
                        "Anyone can leave a request in any name, so get each code from the person. Then: cloister team approve EMAIL --code CODE")
                .noteIf(
                        !approvals.good().isEmpty(),
                        "An administrator applies the approvals with: cloister team issue");
    }
}
