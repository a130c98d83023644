package org.cloister.cli.internal.vaults;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.VaultArgument;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Let another vault open in a folder where this profile has opened one.",
            "A profile refuses a vault that has taken another's place. Run this only if you know why it has. No file of either vault is touched."
        },
        footer = "  cloister forget ~/Sync/vault")
final class ForgetCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Override
    public Report run(Session session) throws IOException {
        boolean changed = session.workspace().vaults().forget(vault.folder);
        return new Report(new Json().with("vault", vault.folder).with("changed", changed))
                .line(
                        changed
                                ? "Forgot which vault was in " + vault.folder
                                        + ". The next one to open there is remembered instead."
                                : "This profile remembers no vault in " + vault.folder + ".");
    }
}
