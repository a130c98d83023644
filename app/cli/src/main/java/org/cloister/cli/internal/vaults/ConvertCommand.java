package org.cloister.cli.internal.vaults;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Converters;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Secret;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.StatusLine;
import org.cloister.cli.internal.shell.Text;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.Rekeying;
import org.cloister.vault.internal.usecase.VaultMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Convert a vault to the other mode, or upgrade one of Cryptomator's format 7.",
            "To sgx it takes a new password; to v1 it drops all members. If it is interrupted, run it again."
        },
        footer = {
            "  cloister convert ~/Sync/vault --to v1",
            "  cloister convert ~/Sync/vault --to sgx --yes --password-file old.txt --new-password-file new.txt"
        })
final class ConvertCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Option(names = "--to", required = true, paramLabel = "MODE", description = "sgx or v1.")
    String mode = "";

    @Mixin
    NewPasswordOption newPassword;

    @Override
    public Report run(Session session) throws IOException {
        VaultMode wanted = Converters.choice("--to", mode, VaultMode.class);
        try (Password password = session.ownerPassword(vault.folder);
                RecoveryOffer offer = new RecoveryOffer(session, Secret.NEW)) {
            StatusLine status = session.output().status();
            status.show("Converting");
            Rekeying.Result result = session.workspace()
                    .rekeying()
                    .convert(vault.folder, password, session.teamFolder(), wanted, offer, status::showCopy);
            boolean hasNewPassword = result.changed() && result.mode() == VaultMode.SGX;
            return offer.addTo(RekeyCommand.report(result, vault), vault.folder)
                    .line(vault.folder + (result.changed() ? " is now" : " was already") + " in the " + result.mode()
                            + " mode.")
                    .noteIf(
                            result.hasNewRecoveryKey() && !hasNewPassword,
                            "To print the new one: " + Text.command("recovery-key", vault.folder))
                    .noteIf(hasNewPassword, "It opens with the new password.")
                    .noteIf(!hasNewPassword && newPassword.file != null, "Its password is unchanged.");
        }
    }
}
