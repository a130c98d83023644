package org.cloister.cli.internal.vaults;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.Protecting;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Protect an sgx vault against storage that rolls back, swaps, deletes or plants files.",
            "From then on it takes one writer at a time."
        },
        footer = {
            "  cloister protect ~/Sync/vault",
            "  cloister protect ~/Sync/vault --tpm device:/dev/tpmrm0",
            "  cloister protect ~/Sync/vault --reset"
        })
final class ProtectCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Option(names = "--reset", description = "Accept whatever storage holds now, as after restoring a backup.")
    boolean reset;

    @Option(names = "--tpm", paramLabel = "TCTI", description = "Also anchor the vault's counter in this TPM 2.0.")
    @Nullable
    String tpm;

    @Override
    public Report run(Session session) throws IOException {
        try (Password password = session.ownerPassword(vault.folder)) {
            Protecting protecting = session.workspace().protecting();
            Protecting.Result result = reset
                    ? protecting.reset(vault.folder, password, session.teamFolder(), tpm)
                    : protecting.protect(vault.folder, password, session.teamFolder(), tpm);
            String anchor = result.tpm() == null ? "this profile" : "this profile and the TPM at " + result.tpm();
            return new Report(new Json()
                            .with("vault", vault.folder)
                            .with("protected", true)
                            .with("changed", result.changed())
                            .with("counter", result.counter())
                            .with("tpm", result.tpm()))
                    .line(vault.folder + (reset ? " is accepted as it is now, and protected again." : " is protected.")
                            + " Its counter is at " + result.counter() + ", anchored in " + anchor + ".")
                    .noteIf(result.changed(), "Machines that have it unlocked must unlock it again.");
        }
    }
}
