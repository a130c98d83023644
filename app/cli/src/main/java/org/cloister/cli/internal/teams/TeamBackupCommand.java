package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Secret;
import org.cloister.cli.internal.shell.Session;
import org.cloister.vault.internal.usecase.Backups;
import org.cloister.vault.internal.usecase.TeamView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Save the auditor's key and an unprotected authority, under a password of their own.",
            "These keys never change, so one backup lasts. Keep it away from this machine."
        },
        footer = "  cloister team backup /media/usb/acme.backup")
final class TeamBackupCommand implements Action {
    @Parameters(paramLabel = "FILE", description = "Where to write it.")
    Path file;

    @Mixin
    BackupPasswordOption password;

    @Override
    public Report run(Session session) throws IOException {
        TeamView team = session.team();
        Backups.Contents contents = session.workspace()
                .backups()
                .backUp(team, file, () -> session.dialogue().newPassword(Secret.BACKUP));
        Report report = new Report(TrustReports.toJson(contents).with("file", file))
                .line("Wrote " + TrustReports.describe(contents) + " to " + file + ".")
                .note("Keep it away from this machine. Whoever has it and its password can act in your place.");
        return TrustReports.warning(report, team.status().survival());
    }
}
