package org.cloister.cli.internal.teams;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.Expectation;
import org.cloister.vault.internal.usecase.TeamView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Show which enclave holds the team's authority, and certify it.",
            "An administrator leaves evidence in the team's folder; the auditor runs the same command to check it."
        },
        footer = {
            "  cloister team attest",
            "  cloister team attest --measurement \"$(scripts/measure)\" --accept-tcb SWHardeningNeeded"
        })
final class TeamAttestCommand implements Action {
    @Mixin
    ExpectationOptions options = new ExpectationOptions();

    @Override
    public Report run(Session session) throws IOException {
        Expectation expected = options.expectation();
        TeamView team = session.team();
        Attestation certified = team.attesting().attest(expected).orElse(null);
        Report report = new Report(new Json().with("certificate", TrustReports.toJson(certified)));
        if (certified != null) {
            return options.qualify(report, certified).line("Certified " + TrustReports.describe(certified) + ".");
        }
        return report.line("Left evidence in the team's folder. The auditor now runs: cloister team attest"
                        + TrustReports.consentFor(team.status().engine()))
                .noteIf(options.isGiven(), "Nothing was checked: only the auditor's options count.");
    }
}
