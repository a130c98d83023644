package org.cloister.cli.internal.teams;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Expectation;
import org.cloister.vault.internal.usecase.Replicating;
import org.cloister.vault.internal.usecase.TeamView;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The steps of a replication, each a subcommand. */
@Command(
        description = "Give a second administrator the team's authority, or move it to a newer enclave.",
        footer = {
            "  cloister team replicate request                                           the new administrator",
            "  cloister team replicate approve --code 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W      the auditor",
            "  cloister team replicate send --code 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W         an administrator",
            "  cloister team replicate accept                                            the new administrator"
        })
final class TeamReplicateCommand {
    private static final String CODE = "The code that the request showed to the person who made it.";

    @Command(
            description = "Ask to administer a team that this profile has joined.",
            footer = "  cloister team replicate request --as you@example.org")
    static final class Request implements Action {
        @Option(names = "--as", paramLabel = "NAME", description = "Your name in the log. Default: your address.")
        @Nullable
        String name;

        @Override
        public Report run(Session session) throws IOException {
            TeamView team = session.team();
            return TrustReports.of(team.replicating().request(name), team.name())
                    .line("Last, run here: cloister team replicate accept");
        }
    }

    @Command(
            description = {
                "As the auditor, check a request's evidence and approve it.",
                "If this profile administers too, it also sends the authority. That cannot be undone."
            },
            footer = "  cloister team replicate approve --code 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W")
    static final class Approve implements Action {
        @Option(names = "--code", required = true, paramLabel = "CODE", description = CODE)
        Code code;

        @Mixin
        ExpectationOptions options = new ExpectationOptions();

        @Override
        public Report run(Session session) throws IOException {
            Expectation expected = options.expectation();
            Replicating.Approved approved = session.team().replicating().approve(code, expected);
            Report report = new Report(new Json()
                            .with("evidence", TrustReports.toJson(approved.evidence()))
                            .with("stage", approved.stage()))
                    .line("Approved " + TrustReports.describe(approved.evidence()) + ".");
            options.qualify(report, approved.evidence());
            return report.line(
                    switch (approved.stage()) {
                        case REQUESTED, APPROVED ->
                            "An administrator now runs `cloister team replicate send`, with the same code.";
                        case SENT -> TrustReports.sentTo(approved.evidence().administrator());
                        case ACCEPTED -> "It holds the authority.";
                    });
        }
    }

    @Command(
            description = {"As an administrator, send the authority to an approved request.", "That cannot be undone."},
            footer = "  cloister team replicate send --code 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W")
    static final class Send implements Action {
        @Option(names = "--code", required = true, paramLabel = "CODE", description = CODE)
        Code code;

        @Override
        public Report run(Session session) throws IOException {
            TeamView team = session.team();
            return TrustReports.of(team.replicating().send(code), team.name());
        }
    }

    @Command(
            description = "Take the authority that was sent for this profile's request.",
            footer = "  cloister team replicate accept")
    static final class Accept implements Action {
        @Override
        public Report run(Session session) throws IOException {
            TeamView team = session.team();
            return TrustReports.of(team.replicating().accept(), team.name());
        }
    }

    @Command(
            description = {
                "Move this profile's authority to this build's enclave.",
                "A separate auditor must approve; `send` then finishes it."
            },
            footer = "  cloister team replicate upgrade")
    static final class Upgrade implements Action {
        @Mixin
        ExpectationOptions options = new ExpectationOptions();

        @Override
        public Report run(Session session) throws IOException {
            Expectation expected = options.expectation();
            TeamView team = session.team();
            return TrustReports.of(team.replicating().upgrade(expected), team.name());
        }
    }
}
