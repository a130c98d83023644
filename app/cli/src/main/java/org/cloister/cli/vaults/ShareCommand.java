package org.cloister.cli.vaults;

import java.io.IOException;
import org.cloister.cli.shell.Action;
import org.cloister.cli.shell.Json;
import org.cloister.cli.shell.Report;
import org.cloister.cli.shell.Secret;
import org.cloister.cli.shell.Session;
import org.cloister.cli.shell.Text;
import org.cloister.cli.shell.VaultArgument;
import org.cloister.vault.Password;
import org.cloister.vault.Sharing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Let a group read and write a vault, without its password.",
            "A v1 vault is converted to sgx under a new password, and Cryptomator no longer opens it."
        },
        footer = {
            "  cloister share ~/Sync/vault --group finance",
            "  cloister share ~/Sync/vault --group finance --yes --password-file old.txt \\",
            "      --new-password-file new.txt --profile-password-file profile.txt"
        })
final class ShareCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Option(names = "--group", required = true, paramLabel = "NAME", description = "The group to share it with.")
    String group;

    @Mixin
    NewPasswordOption newPassword;

    @Override
    public Report run(Session session) throws IOException {
        try (Password password = session.ownerPassword(vault.folder);
                RecoveryOffer offer = new RecoveryOffer(session, Secret.NEW)) {
            session.output().status().show("Sharing");
            Sharing.Shared shared = session.workspace()
                    .sharing()
                    .share(
                            vault.folder,
                            password,
                            session.teamFolder(),
                            group,
                            offer,
                            session.output().status()::showCopy);
            return offer.addTo(report(shared), vault.folder);
        }
    }

    private Report report(Sharing.Shared shared) {
        return new Report(new Json()
                        .with("group", shared.group())
                        .with("members", shared.members())
                        .with("changed", shared.isNew())
                        .with("converted", shared.converted()))
                .line(vault.folder + (shared.isNew() ? " is now" : " was already") + " shared with " + shared.group()
                        + " (" + Text.count(shared.members(), "member") + ").")
                .noteIf(
                        shared.converted(),
                        "It is now an sgx vault, which opens with the new password. Its old recovery key is void.")
                .noteIf(
                        !shared.converted() && newPassword.file != null,
                        "It needed no converting, so its password is unchanged.")
                .noteIf(
                        shared.isNew(),
                        "Members can read all that is in it. Once its folder has synced to them, they run: "
                                + Text.command("ls", vault.folder));
    }
}
