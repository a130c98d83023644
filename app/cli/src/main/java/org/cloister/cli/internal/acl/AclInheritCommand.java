package org.cloister.cli.internal.acl;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Converters;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Say whether the rights on a folder hold on this file or folder in it too.",
        footer = {"  cloister acl inherit ~/Sync/vault /salaries off"})
final class AclInheritCommand implements Action {
    /** The setting, as it is typed. */
    enum Setting {
        ON,
        OFF;

        @Override
        public String toString() {
            return AclReports.word(this);
        }
    }

    @Mixin
    EntryArguments entry;

    @Parameters(index = "2", paramLabel = "on|off", description = "With off, only its own grants and creator count.")
    String setting;

    @Override
    public Report run(Session session) throws IOException {
        boolean inherits = Converters.choice("Inheritance", setting, Setting.class) == Setting.ON;
        return entry.run(session, Intent.WRITE, control -> {
            control.setInheritance(entry.path, inherits);
            return AclReports.of(control.permissions(entry.path));
        });
    }
}
