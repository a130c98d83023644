package org.cloister.cli.internal.acl;

import java.io.IOException;
import java.util.Map;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Converters;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.acl.Grantee;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Give groups or people a right on a file or folder, in place of the one that they had there.",
        footer = {
            "  cloister acl grant ~/Sync/vault / read --group staff",
            "  cloister acl grant ~/Sync/vault /plans own --user kim@example.org"
        })
final class AclGrantCommand implements Action {
    /** The rights that can be given, as they are typed. */
    enum Given {
        READ,
        WRITE,
        OWN;

        @Override
        public String toString() {
            return AclReports.word(this);
        }
    }

    @Mixin
    EntryArguments entry;

    @Parameters(
            index = "2",
            paramLabel = "read|write|own",
            description = "read; write, which includes it; or own, which adds changing permissions.")
    String right;

    @Mixin
    GranteeOptions grantees;

    @Override
    public Report run(Session session) throws IOException {
        Given given = Converters.choice("The right", right, Given.class);
        Map<Grantee, Right> rights = grantees.eachWith(Right.valueOf(given.name()));
        return entry.run(session, Intent.WRITE, control -> {
            control.setRights(entry.path, rights);
            return AclReports.of(control.permissions(entry.path));
        });
    }
}
