package org.cloister.cli.internal.vaults;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Blocking;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Secret;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.usecase.RecoveryKey;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Give a vault a new password, with its recovery key instead of the old one.",
        footer = {
            "  cloister recover ~/Sync/vault",
            "  cloister recover ~/Sync/vault --recovery-key-file key.txt --new-password-file new.txt"
        })
final class RecoverCommand implements Action {
    private static final String OPTION = "--recovery-key-file";
    private static final int MAX_BYTES = 64 * 1024;

    @Mixin
    VaultArgument vault;

    @Option(
            names = OPTION,
            paramLabel = "FILE",
            description = "A text file that holds the recovery key, on any number of lines; - is standard input.")
    @Nullable
    String keyFile;

    @Mixin
    NewPasswordOption newPassword;

    @Override
    public Report run(Session session) throws IOException {
        session.workspace().vaults().info(vault.folder);
        try (RecoveryKey key = RecoveryKey.parse(keyText(session))) {
            session.workspace()
                    .recovery()
                    .recover(vault.folder, key, () -> session.dialogue().newPassword(Secret.NEW));
        }
        return new Report(new Json().with("vault", vault.folder))
                .line("Gave " + vault.folder + " a new password.")
                .note("Its recovery key stays the same.");
    }

    /** Messages leave out the file's name, which is the key itself if the option was misunderstood. */
    private String keyText(Session session) throws IOException {
        if ((keyFile == null || keyFile.equals("-")) && session.dialogue().canAsk()) {
            return session.dialogue().line("Enter the recovery key, on one line: ");
        } else if (keyFile == null) {
            throw CloisterException.invalidInput(
                    "This needs the recovery key, and there is no terminal to ask at. Give it with " + OPTION
                            + " FILE.");
        } else if (keyFile.equals("-")) {
            InputStream in = session.input(OPTION);
            return Blocking.call(() -> read(in));
        }
        Path file = Path.of(keyFile);
        if (Files.isDirectory(file) || !Files.isReadable(file)) {
            throw CloisterException.invalidInput("The file of " + OPTION + " does not exist or cannot be read. Name a"
                    + " file that holds the key, or - for standard input.");
        }
        return Blocking.call(() -> {
            try (InputStream in = Files.newInputStream(file)) {
                return read(in);
            }
        });
    }

    /** A key is ASCII and what lies between its characters is skipped, so only UTF-16 with a mark needs telling apart. */
    private static String read(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES);
        boolean isUtf16 = bytes.length > 0 && (bytes[0] == (byte) 0xFF || bytes[0] == (byte) 0xFE);
        String text = new String(bytes, isUtf16 ? UTF_16 : UTF_8);
        Arrays.fill(bytes, (byte) 0);
        return text;
    }
}
