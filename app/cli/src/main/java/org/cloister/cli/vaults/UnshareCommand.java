package org.cloister.cli.vaults;

import java.io.IOException;
import org.cloister.cli.shell.Action;
import org.cloister.cli.shell.Json;
import org.cloister.cli.shell.Report;
import org.cloister.cli.shell.Session;
import org.cloister.cli.shell.Text;
import org.cloister.cli.shell.VaultArgument;
import org.cloister.vault.Password;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "End a group's access to what is written to a vault from now on.",
        footer = "  cloister unshare ~/Sync/vault --group finance")
final class UnshareCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Option(names = "--group", required = true, paramLabel = "NAME", description = "The group that loses access.")
    String group;

    @Override
    public Report run(Session session) throws IOException {
        try (Password password = session.ownerPassword(vault.folder)) {
            String name = session.workspace().sharing().unshare(vault.folder, password, session.teamFolder(), group);
            return new Report(new Json().with("group", name))
                    .line(vault.folder + " is no longer shared with " + name + ".")
                    .note(Text.AFTER_REMOVAL);
        }
    }
}
