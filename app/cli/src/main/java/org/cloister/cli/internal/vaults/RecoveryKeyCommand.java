package org.cloister.cli.internal.vaults;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.RecoveryKey;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Print the key that can give a vault a new password.",
            "It stays valid when the password changes, until the vault is rekeyed or converted."
        },
        footer = {
            "  cloister recovery-key ~/Sync/vault",
            "  cloister recovery-key ~/Sync/vault --password-file password.txt"
        })
final class RecoveryKeyCommand implements Action {
    static final String ADVICE =
            "Whoever has this key owns the vault. Keep it on paper or in a password manager, away from the vault.";

    @Mixin
    VaultArgument vault;

    @Override
    public Report run(Session session) throws IOException {
        try (Password password = session.ownerPassword(vault.folder);
                RecoveryKey key = session.workspace().recovery().keyOf(vault.folder, password)) {
            return new Report(new Json().with("vault", vault.folder).with("recoveryKey", key.exposeText()))
                    .line(key.exposeText())
                    .note(ADVICE);
        }
    }
}
