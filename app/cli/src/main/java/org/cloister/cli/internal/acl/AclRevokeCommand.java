package org.cloister.cli.internal.acl;

import java.io.IOException;
import java.util.Map;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.acl.Grant;
import org.cloister.vault.internal.usecase.acl.Grantee;
import org.cloister.vault.internal.usecase.acl.Permissions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Take away the right that groups or people were given on a file or folder.",
        footer = {"  cloister acl revoke ~/Sync/vault /plans --group staff"})
final class AclRevokeCommand implements Action {
    @Mixin
    EntryArguments entry;

    @Mixin
    GranteeOptions grantees;

    @Override
    public Report run(Session session) throws IOException {
        Map<Grantee, Right> rights = grantees.eachWith(Right.NONE);
        return entry.run(session, Intent.WRITE, control -> {
            control.setRights(entry.path, rights);
            Permissions left = control.permissions(entry.path);
            Report report = AclReports.of(left);
            for (Grant grant : left.grants()) {
                report.noteIf(
                        rights.keySet().stream().anyMatch(named -> isSame(named, grant.to())),
                        grant.to().name() + " still inherits a right from " + grant.from()
                                + ". Revoke it there, or use `cloister acl inherit` to switch inheritance off here.");
            }
            return report;
        });
    }

    private static boolean isSame(Grantee typed, Grantee stored) {
        return typed.kind() == stored.kind() && typed.name().equalsIgnoreCase(stored.name());
    }
}
