package org.cloister.cli.internal.acl;

import java.io.IOException;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.acl.AccessControl;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The vault, and the entry in it that a command is about. */
final class EntryArguments {
    interface Work {
        Report on(AccessControl control) throws IOException;
    }

    @Mixin
    VaultArgument vault;

    @Parameters(index = "1", paramLabel = "PATH", description = "A file or folder in the vault; / for all of it.")
    String path;

    /** Finds the team before any password is asked for. */
    Report run(Session session, Intent intent, Work work) throws IOException {
        TeamView team = session.team();
        try (OpenVault open = session.open(vault.folder, intent)) {
            return work.on(open.accessControl(team));
        }
    }
}
