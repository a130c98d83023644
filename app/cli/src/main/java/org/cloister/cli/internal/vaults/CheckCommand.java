package org.cloister.cli.internal.vaults;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.CheckReports;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.usecase.Checking;
import org.cloister.vault.internal.usecase.Password;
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
            return CheckReports.of(
                    repair
                            ? checking.repair(vault.folder, password, session.teamFolder())
                            : checking.check(vault.folder, password, session.teamFolder()));
        }
    }
}
