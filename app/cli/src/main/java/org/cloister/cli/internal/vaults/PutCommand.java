package org.cloister.cli.internal.vaults;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.StatusLine;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.files.VaultFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Copy a file or a folder into a vault, keeping links and times.",
        footer = {
            "  cloister put ~/Sync/vault ~/Documents /             makes /Documents",
            "  cloister put ~/Sync/vault draft.txt /final.txt      under another name",
            "  cloister put -uT ~/Sync/vault ~/Documents /backup   only what is newer, as /backup"
        })
final class PutCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Parameters(index = "1", paramLabel = "SRC", description = "A file or folder on this machine.")
    Path source;

    @Parameters(
            index = "2",
            paramLabel = "DEST",
            description = "A folder in the vault to copy into, or else the copy's path.")
    String destination;

    @Mixin
    Copying copying;

    @Override
    public Report run(Session session) throws IOException {
        VaultFiles.requireSource(source);
        try (OpenVault open = session.open(vault.folder, Intent.WRITE)) {
            StatusLine status = session.output().status();
            status.show("Counting files");
            return Copying.report(open.files().put(source, destination, copying.options(), status::showCopy));
        }
    }
}
