package org.cloister.cli.internal.acl;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Take away everyone's rights on one file or folder, even if their record is damaged.",
        footer = {"  cloister acl reset ~/Sync/vault /plans      then grant anew, or switch inheritance on"})
final class AclResetCommand implements Action {
    @Mixin
    EntryArguments entry;

    @Override
    public Report run(Session session) throws IOException {
        return entry.run(session, Intent.WRITE, control -> {
            control.reset(entry.path);
            return AclReports.of(control.permissions(entry.path));
        });
    }
}
