package org.cloister.cli.internal.vaults;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Converters;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Secret;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultInfo;
import org.cloister.vault.internal.usecase.VaultMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Create a vault in a folder that is empty or not there.",
        footer = {
            "  cloister create ~/Sync/vault",
            "  cloister create ~/Sync/vault --mode sgx --password-file password.txt"
        })
final class CreateCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description =
                    "v1 is Cryptomator's format; sgx can be shared. auto, the default, gives sgx on SGX hardware and v1 elsewhere.")
    String mode = Converters.AUTO;

    @Option(
            names = "--cipher",
            paramLabel = "CIPHER",
            description = "SIV_GCM, the default, or for a v1 vault SIV_CTRMAC.")
    String cipher = VaultCipher.SIV_GCM.name();

    @Override
    public Report run(Session session) throws IOException {
        VaultMode wanted = Converters.choiceOrAuto("--mode", mode, VaultMode.class);
        VaultCipher chosen = Converters.choice("--cipher", cipher, VaultCipher.class);
        try (RecoveryOffer offer = new RecoveryOffer(session, Secret.VAULT)) {
            VaultInfo info = session.workspace().vaults().create(vault.folder, wanted, chosen, offer);
            Report report = new Report(InfoCommand.toJson(vault.folder, info))
                    .line("Created " + vault.folder + ", in the " + info.mode() + " mode.");
            return offer.addTo(report, vault.folder)
                    .note("To fill it: " + Text.command("put", vault.folder, "FOLDER", "/"));
        }
    }
}
