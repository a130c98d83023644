package org.cloister.cli.internal.vaults;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Secret;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.StatusLine;
import org.cloister.cli.internal.shell.Text;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.Rekeying;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Replace a vault's password and all its keys, and encrypt every name and file anew.",
            "It needs room for a second copy of the vault. If it is interrupted, run it again."
        },
        footer = {
            "  cloister rekey ~/Sync/vault",
            "  cloister rekey ~/Sync/vault --password-file old.txt --new-password-file new.txt"
        })
final class RekeyCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Mixin
    NewPasswordOption newPassword;

    @Override
    public Report run(Session session) throws IOException {
        try (Password password = session.ownerPassword(vault.folder);
                RecoveryOffer offer = new RecoveryOffer(session, Secret.NEW)) {
            StatusLine status = session.output().status();
            status.show("Making new keys");
            Rekeying.Result result = session.workspace()
                    .rekeying()
                    .rekey(vault.folder, password, session.teamFolder(), offer, status::showCopy);
            return offer.addTo(report(result, vault), vault.folder)
                    .line(vault.folder + " has new keys, and opens with the new password.")
                    .note("Old keys still open older copies of the vault, such as those in a sync service's history.");
        }
    }

    /** What {@code rekey} and {@code convert} report alike. */
    static Report report(Rekeying.Result result, VaultArgument vault) {
        return new Report(new Json()
                        .with("vault", vault.folder)
                        .with("mode", result.mode())
                        .with("changed", result.changed())
                        .with("files", result.files())
                        .with("lostAndFound", result.lostAndFound()))
                .noteIf(result.hasNewRecoveryKey(), "The old recovery key is void.")
                .noteIf(
                        !result.lostAndFound().isEmpty(),
                        Text.count(result.lostAndFound().size(), "file") + " that arrived under the old keys can be"
                                + " found in /lost+found.");
    }
}
