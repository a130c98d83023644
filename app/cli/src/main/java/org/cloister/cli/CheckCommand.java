package org.cloister.cli;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.cloister.crypto.Finding;
import org.cloister.vault.Checking;
import org.cloister.vault.Password;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Read every name and byte of a vault, its keys and its team's folder.",
            "It exits with 5 if something is damaged, and 6 if something is still syncing."
        },
        footer = {"  cloister check ~/Sync/vault", "  cloister check --repair ~/Sync/vault"})
final class CheckCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Option(
            names = "--repair",
            description = "Rescue orphans, merge access lists and undo a restore. It destroys nothing.")
    boolean repair;

    @Override
    public Report run(Session session) throws IOException {
        Checking checking = session.workspace().checking();
        try (Password password = session.passwordToCheck(vault.folder)) {
            session.output().status().show("Checking");
            return report(
                    repair
                            ? checking.repair(vault.folder, password, session.teamFolder())
                            : checking.check(vault.folder, password, session.teamFolder()));
        }
    }

    /** What {@code check} and {@code team check} report alike. */
    static Report report(Checking.Result result) {
        Report report = new Report(new Json()
                .with(
                        "findings",
                        result.findings().stream().map(CheckCommand::toJson).toList())
                .with("repairs", result.repairs()));
        result.repairs().forEach(report::line);
        report.table(result.findings().stream()
                .map(finding -> List.of(kindOf(finding), finding.message()))
                .toList());
        return switch (result.severity()) {
            case HARMLESS -> report.line(result.findings().isEmpty() ? "Nothing is wrong." : "None of this does harm.");
            case UNSETTLED ->
                report.failing(new Failure(Exit.SYNCING, "Nothing was found damaged, but not all is in place."));
            case DAMAGED -> report.failing(new Failure(Exit.DAMAGED, "Something is damaged."));
        };
    }

    private static Json toJson(Finding finding) {
        return new Json()
                .with("kind", kindOf(finding))
                .with("path", finding.path())
                .with("message", finding.message());
    }

    private static String kindOf(Finding finding) {
        return finding.kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
