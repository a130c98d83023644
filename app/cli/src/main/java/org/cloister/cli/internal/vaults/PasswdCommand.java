package org.cloister.cli.internal.vaults;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Secret;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.usecase.Password;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Change a vault's password. Its keys stay the same.",
        footer = {
            "  cloister passwd ~/Sync/vault",
            "  cloister passwd ~/Sync/vault --password-file old.txt --new-password-file new.txt"
        })
final class PasswdCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Mixin
    NewPasswordOption newPassword;

    @Override
    public Report run(Session session) throws IOException {
        try (Password password = session.ownerPassword(vault.folder)) {
            session.workspace()
                    .vaults()
                    .changePassword(
                            vault.folder, password, () -> session.dialogue().newPassword(Secret.NEW));
        }
        return new Report(new Json().with("vault", vault.folder))
                .line("Changed the password of " + vault.folder + ".")
                .note(
                        "This only changes the password, not the keys: whoever has the old one and an older copy of the vault can still read it. To shut them out, run `cloister rekey`.");
    }
}
