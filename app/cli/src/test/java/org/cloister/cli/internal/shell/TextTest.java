package org.cloister.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.vault.internal.model.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
    @Test
    void spellsOutWhatCouldSteerATerminal() {
        assertThat(Text.printable("a\033[2J\n\u009b\u202e\u2066\u2028\177"))
                .isEqualTo("a\\u001b[2J\\n\\u009b\\u202e\\u2066\\u2028\\u007f");
        String harmless = "שלום \uD83D\uDC69\u200D\uD83D\uDD2C é";
        assertThat(Text.printable(harmless)).isEqualTo(harmless);
    }

    @Test
    void suggestedCommandsReachAShellAsTheyWere() throws IOException {
        List<String> words = List.of("o'neil@example.org", "$(echo no)", "two words", "`x`;*", "~", "");
        Process shell = new ProcessBuilder(
                        "sh", "-c", "cloister() { printf '%s\\n' \"$@\"; }; " + Text.command(words.toArray()))
                .start();
        assertThat(shell.inputReader().lines()).containsExactlyElementsOf(words);
    }

    @Test
    void onWindowsNoSuggestedWordCanStartAnotherCommand() {
        assertThat(Stream.of("C:\\Users\\ZOE~1", "a@example.org", "My Vault", "@a", "a\"&b", "$(a)%b%", "\u201D;a")
                        .map(Text::windowsWord))
                .containsExactly(
                        "C:\\Users\\ZOE~1",
                        "a@example.org",
                        "\"My Vault\"",
                        "\"@a\"",
                        "\"a??b\"",
                        "\"?(a)?b?\"",
                        "\"?;a\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0|0 bytes",
                "1|1 byte",
                "1023|1,023 bytes",
                "1536|1.5 KiB",
                "4294967296|4.0 GiB",
                "9223372036854775807|8.0 EiB"
            })
    void sizes(long bytes, String text) {
        assertThat(Text.size(bytes)).isEqualTo(text);
    }

    @Test
    void progressGoesByBytesOrElseByFiles() {
        assertThat(StatusLine.describe(new Progress(1024, 4096, 1, 2)))
                .isEqualTo("25%  1.0 KiB of 4.0 KiB  1 of 2 files");
        assertThat(StatusLine.describe(new Progress(0, 0, 1, 2))).startsWith("50%");
    }

    @Test
    void aCharacterCutBetweenWritesStaysWhole() throws IOException {
        ByteArrayOutputStream shown = new ByteArrayOutputStream();
        try (PrintableStream stream = new PrintableStream(shown)) {
            for (byte each : "€\t\u202e\n".getBytes(UTF_8)) {
                stream.write(each);
            }
        }
        assertThat(shown.toString(UTF_8)).isEqualTo("€\t\\u202e\n");
    }
}
