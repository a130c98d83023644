package org.cloister.cli.internal.vaults;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.usecase.VaultInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Show a vault's mode, and the groups and policies that it is shared with.",
        footer = {"  cloister info ~/Sync/vault", "  cloister info ~/Sync/vault --json"})
final class InfoCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Override
    public Report run(Session session) throws IOException {
        VaultInfo info = session.workspace().vaults().info(vault.folder);
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Mode", info.mode() + ", format " + info.format()));
        rows.add(List.of("Cipher", info.cipher()));
        if (info.id() != null) {
            rows.add(List.of("Id", info.id()));
        }
        if (info.isProtected()) {
            rows.add(List.of("Protected", "against rollback"));
        }
        for (VaultInfo.Share share : info.shares()) {
            rows.add(List.of(
                    "Shared with",
                    GranteeOptions.inWords(share.name(), share.isPolicy()) + ", by " + share.sharedBy() + " on "
                            + Text.time(share.time())));
        }
        if (info.shares().isEmpty()) {
            rows.add(List.of("Shared with", "no group"));
        }
        return new Report(toJson(vault.folder, info)).table(rows);
    }

    static Json toJson(Path folder, VaultInfo info) {
        List<Json> shares = info.shares().stream()
                .map(share -> GranteeOptions.toJson(share.name(), share.isPolicy())
                        .with("sharedBy", share.sharedBy())
                        .with("since", share.time()))
                .toList();
        return new Json()
                .with("vault", folder)
                .with("mode", info.mode())
                .with("format", info.format())
                .with("cipher", info.cipher())
                .with("id", info.id())
                .with("protected", info.isProtected())
                .with("shares", shares);
    }
}
