package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Secret;
import org.cloister.cli.internal.shell.Session;
import org.cloister.vault.internal.usecase.Backups;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Give this profile the keys in a team's backup.",
        footer = "  cloister team restore /media/usb/acme.backup ~/Sync/team")
final class TeamRestoreCommand implements Action {
    @Parameters(index = "0", paramLabel = "FILE", description = "What `team backup` wrote.")
    Path file;

    @Parameters(index = "1", paramLabel = "DIR", description = "The team's folder, as synced to this machine.")
    Path folder;

    @Mixin
    BackupPasswordOption password;

    @Override
    public Report run(Session session) throws IOException {
        Backups.Contents contents = session.workspace()
                .backups()
                .restore(file, folder, () -> session.dialogue().password(Secret.BACKUP));
        return new Report(TrustReports.toJson(contents))
                .line("Restored " + TrustReports.describe(contents) + ".")
                .note("A backup holds no device. If the lost machine had one, void it with `cloister team reset-member`"
                        + " and join again.");
    }
}
