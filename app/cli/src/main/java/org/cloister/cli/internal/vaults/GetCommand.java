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
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Copy a file or a folder out of a vault, keeping links and times.",
            "It goes on past what is damaged or still syncing, names it, and leaves no partial file."
        },
        footer = {
            "  cloister get ~/Sync/vault /Documents .       makes ./Documents",
            "  cloister get ~/Sync/vault / restored         everything",
            "  cloister get -uT ~/Sync/vault /Documents d   only what is newer, as d"
        })
final class GetCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Parameters(index = "1", paramLabel = "SRC", description = "A file or folder in the vault.")
    String source;

    @Parameters(
            index = "2",
            paramLabel = "DEST",
            description = "A folder on this machine to copy into, or else the copy's path.")
    Path destination;

    @Mixin
    Copying copying;

    @Override
    public Report run(Session session) throws IOException {
        try (OpenVault open = session.open(vault.folder, Intent.READ)) {
            StatusLine status = session.output().status();
            status.show("Counting files");
            return Copying.report(open.files().get(source, destination, copying.options(), status::showCopy));
        }
    }
}
