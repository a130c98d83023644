package org.cloister.cli.internal.acl;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.model.Tidied;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Free the deduplicated contents and the permissions that no file has any more.",
            "It also merges permissions that two machines changed at once. Let the vault finish syncing first."
        },
        footer = {"  cloister acl tidy ~/Sync/vault"})
final class AclTidyCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Override
    public Report run(Session session) throws IOException {
        TeamView team = session.team();
        try (OpenVault open = session.open(vault.folder, Intent.WRITE)) {
            Tidied done = open.accessControl(team).tidy();
            Json json = new Json()
                    .with("contents", done.contents())
                    .with("bytes", done.bytes())
                    .with("records", done.records())
                    .with("conflicts", done.conflicts());
            return new Report(json)
                    .line("Freed " + Text.size(done.bytes()) + " of contents, and deleted "
                            + Text.count(done.records(), "record") + " of permissions.")
                    .noteIf(
                            done.conflicts() > 0,
                            "Merged " + Text.count(done.conflicts(), "conflict")
                                    + " of permissions, keeping only what both sides allowed.");
        }
    }
}
