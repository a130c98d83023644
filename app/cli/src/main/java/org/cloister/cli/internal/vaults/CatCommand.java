package org.cloister.cli.internal.vaults;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.PrintableStream;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Terminal;
import org.cloister.cli.internal.shell.Text;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.files.VaultFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Print a file in a vault.",
            "A pipe or a file gets its exact bytes. At a terminal, control characters are spelt out. With --json it is given in base64, up to 16 MiB."
        },
        footer = {"  cloister cat ~/Sync/vault /notes.txt", "  cloister cat ~/Sync/vault /report.txt | less"})
final class CatCommand implements Action {
    /** JSON is held back until the whole file is verified, since a failure must replace it. */
    private static final int MAX_JSON_BYTES = 16 << 20;

    @Mixin
    VaultArgument vault;

    @Parameters(index = "1", paramLabel = "PATH", description = "A file in the vault.")
    String path;

    @Override
    public Report run(Session session) throws IOException {
        try (OpenVault open = session.open(vault.folder, Intent.READ)) {
            if (session.output().isJson()) {
                return asJson(open.files());
            }
            OutputStream bytes = session.output().bytes();
            try (OutputStream out = session.terminal().has(Terminal.Channel.OUT) ? new PrintableStream(bytes) : bytes) {
                open.files().cat(path, out);
            }
            return new Report(new Json());
        }
    }

    private Report asJson(VaultFiles files) throws IOException {
        if (files.list(path, false).entries().stream().limit(1).anyMatch(entry -> entry.size() > MAX_JSON_BYTES)) {
            throw CloisterException.invalidInput(path + " is over " + Text.size(MAX_JSON_BYTES)
                    + ", too much for JSON. Leave out --json, or use `cloister get`.");
        }
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        files.cat(path, content);
        return new Report(new Json()
                .with("path", path)
                .with("size", content.size())
                .with("base64", Base64.getEncoder().encodeToString(content.toByteArray())));
    }
}
