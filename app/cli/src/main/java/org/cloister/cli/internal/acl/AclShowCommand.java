package org.cloister.cli.internal.acl;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.acl.Item;
import org.cloister.vault.internal.usecase.acl.Permissions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Show the rights on a file or folder, and where each comes from.",
        footer = {
            "  cloister acl show ~/Sync/vault /plans",
            "  cloister acl show ~/Sync/vault /plans --user kim@example.org      none, read, write or own"
        })
final class AclShowCommand implements Action {
    @Mixin
    EntryArguments entry;

    @Option(names = "--user", paramLabel = "EMAIL", description = "Print only what this person may do.")
    @Nullable
    Address person;

    @Override
    public Report run(Session session) throws IOException {
        return entry.run(session, Intent.READ, control -> {
            Permissions permissions = control.permissions(entry.path);
            if (person == null) {
                return AclReports.of(permissions);
            }
            String right = AclReports.word(
                    control.as(person).find(entry.path).map(Item::right).orElse(Right.NONE));
            Json json = new Json().with("path", permissions.path()).with("address", person);
            return new Report(json.with("right", right)).line(right);
        });
    }
}
