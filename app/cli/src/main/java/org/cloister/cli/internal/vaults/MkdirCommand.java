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
        description = "Make a folder in a vault.",
        footer = {"  cloister mkdir ~/Sync/vault /invoices", "  cloister mkdir -p ~/Sync/vault /invoices/2026/march"})
final class MkdirCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Parameters(index = "1", paramLabel = "PATH", description = "The new folder.")
    String path;

    @Option(
            names = {"-p", "--parents"},
            description = "Make the folders above it too, and accept one that exists.")
    boolean parents;

    @Override
    public Report run(Session session) throws IOException {
        try (OpenVault open = session.open(vault.folder, Intent.WRITE)) {
            open.files().mkdir(path, parents);
            return new Report(new Json().with("path", path));
        }
    }
}
