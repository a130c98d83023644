package org.cloister.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.cloister.crypto.fuzz.FuzzTarget;
import org.cloister.crypto.fuzz.FuzzTarget.Parser;
import org.cloister.server.internal.ListenAddress;
import org.cloister.vault.internal.mount.MountParsers;
import org.cloister.vault.internal.password.RecoveryText;
import org.cloister.vault.internal.usecase.Period;
import org.cloister.vault.internal.usecase.ProfileParsers;
import org.cloister.vault.internal.usecase.RecoveryKey;

/** What comes from the user's own machine: arguments, password files, recovery keys, a profile and its mounts. */
class LocalFuzzTest extends FuzzTarget {
    private static final String[] DATES = {
        "2026", "2026-03-15T14:30:05.5 +01:00", "15. March 2026, 2:30", "Oct 25, 2026"
    };

    @Override
    protected List<Parser> parsers(Path scratch) throws IOException {
        List<Parser> parsers = new ArrayList<>(new ProfileParsers(scratch).all());
        parsers.addAll(MountParsers.all());
        List<byte[]> keys = texts(
                "Key: " + RecoveryText.format(new byte[32]),
                RecoveryText.format(new byte[64]).toLowerCase(Locale.ROOT));
        List<byte[]> passwords = List.of("\uFEFFpäss\r\nnext".getBytes(UTF_8), "päss\n".getBytes(UTF_16));
        parsers.addAll(List.of(
                new Parser("recovery key", 10, keys, input -> {
                    String text = RecoveryKey.parse(text(input)).exposeText();
                    assertThat(RecoveryKey.parse(text).exposeText()).isEqualTo(text);
                }),
                new Parser("password file", 200, passwords, input -> {
                    SecretLines lines = new SecretLines(new ByteArrayInputStream(input), "file");
                    assertThat(new String(lines.next()) + new String(lines.next()))
                            .doesNotContain("\n", "\r", "\0");
                }),
                new Parser("date", 300, texts(DATES), input -> {
                    Period period = Period.parse(text(input), ZoneId.of("Europe/Berlin"));
                    assertThat(period.from()).isBefore(period.until());
                }),
                new Parser(
                        "duration",
                        200,
                        texts("1h30m5s", "99999s"),
                        input -> assertThat(Converters.duration(text(input)).toSeconds())
                                .isPositive()),
                // The host is fixed, since any other would be looked up.
                new Parser(
                        "port",
                        100,
                        texts("8443"),
                        input -> assertThat(ListenAddress.parse("127.0.0.1:" + text(input))
                                        .getPort())
                                .isEqualTo(Integer.parseInt(text(input))))));
        return parsers;
    }
}
