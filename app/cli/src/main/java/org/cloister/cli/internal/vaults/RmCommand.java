package org.cloister.cli.internal.vaults;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Remove a file or a folder from a vault.",
        footer = {"  cloister rm ~/Sync/vault /draft.txt", "  cloister rm -r ~/Sync/vault /old"})
final class RmCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Parameters(index = "1", paramLabel = "PATH", description = "What to remove.")
    String path;

    @Option(
            names = {"-r", "-R", "--recursive"},
            description = "Remove a folder with all that it holds.")
    boolean recursive;

    @Override
    public Report run(Session session) throws IOException {
        try (OpenVault open = session.open(vault.folder, Intent.WRITE)) {
            session.output().status().show("Removing");
            open.files().remove(path, recursive);
            return new Report(new Json().with("path", path));
        }
    }
}
