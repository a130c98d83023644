package org.cloister.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretLinesTest {
    private static final String PASSWORD = " pä\"ss [w]\t\uD83D\uDD11\u010A ";
    private static final String MARK = "\uFEFF";

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsTheSamePasswordsHoweverTheyWereSaved(Charset charset) throws IOException {
        for (String mark : List.of("", MARK)) {
            assertThat(lines((mark + PASSWORD).getBytes(charset)).next()).isEqualTo(PASSWORD.toCharArray());
            for (String end : List.of("\n", "\r\n", "\r")) {
                SecretLines lines = lines((mark + PASSWORD + end + mark + "second" + end).getBytes(charset));
                assertThat(lines.next()).isEqualTo(PASSWORD.toCharArray());
                assertThat(lines.next()).isEqualTo("second".toCharArray());
                assertThat(lines.next()).isEmpty();
            }
        }
    }

    @Test
    void readsNothingPastTheLine() throws IOException {
        InputStream in = new ByteArrayInputStream("x\nrest".getBytes(UTF_8));
        assertThat(new SecretLines(in, "It").next()).containsExactly('x');
        assertThat(in).hasContent("rest");
    }

    @ParameterizedTest
    @ValueSource(strings = {"70e47373", "fffe7000 71", "fffe0000 70000000", "6162 00 63", "fffe 3dd8"})
    void refusesWhatItWouldHaveToGuessAt(String hex) {
        assertThatThrownBy(lines(HexFormat.of().parseHex(hex.replace(" ", "")))::next)
                .hasMessageContaining("not text in UTF-8 or UTF-16");
    }

    @Test
    void boundsALine() throws IOException {
        String longest = "x".repeat(SecretLines.MAX_BYTES);
        assertThat(lines((longest + "\n").getBytes(UTF_8)).next()).hasSize(SecretLines.MAX_BYTES);
        assertThatThrownBy(lines((longest + "x").getBytes(UTF_8))::next)
                .hasMessageContaining("too long for a password");
    }

    private static SecretLines lines(byte[] bytes) {
        return new SecretLines(new ByteArrayInputStream(bytes), "It");
    }
}
