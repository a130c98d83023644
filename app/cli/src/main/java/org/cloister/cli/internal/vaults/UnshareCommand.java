package org.cloister.cli.internal.vaults;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.Sharing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "End a group's or a policy's access to what is written to a vault from now on.",
        footer = {
            "  cloister unshare ~/Sync/vault --group finance",
            "  cloister unshare ~/Sync/vault --policy 'dept=finance and level>=3'"
        })
final class UnshareCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Mixin
    GranteeOptions grantee;

    @Override
    public Report run(Session session) throws IOException {
        Sharing sharing = session.workspace().sharing();
        return grantee.run(
                group -> {
                    try (Password password = session.ownerPassword(vault.folder)) {
                        return report(sharing.unshare(vault.folder, password, session.teamFolder(), group), false);
                    }
                },
                policy -> {
                    try (Password password = session.ownerPassword(vault.folder)) {
                        return report(sharing.unshare(vault.folder, password, session.teamFolder(), policy), true);
                    }
                });
    }

    private Report report(String name, boolean isPolicy) {
        return new Report(GranteeOptions.toJson(name, isPolicy).with("vault", vault.folder))
                .line(vault.folder + " is no longer shared with " + GranteeOptions.inWords(name, isPolicy) + ".")
                .note(Text.AFTER_REMOVAL);
    }
}
