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
import picocli.CommandLine.Parameters;

@Command(
        description = "Move or rename a file or a folder in a vault.",
        footer = {"  cloister mv ~/Sync/vault /draft.txt /final.txt", "  cloister mv ~/Sync/vault /final.txt /archive"})
final class MvCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Parameters(index = "1", paramLabel = "FROM", description = "What to move.")
    String from;

    @Parameters(index = "2", paramLabel = "TO", description = "A folder to move it into, or else its new path.")
    String to;

    @Override
    public Report run(Session session) throws IOException {
        try (OpenVault open = session.open(vault.folder, Intent.WRITE)) {
            open.files().move(from, to);
            return new Report(new Json().with("from", from).with("to", to));
        }
    }
}
