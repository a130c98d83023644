package org.cloister.desktop.internal.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineFailure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
    private static final Pattern LITERAL = Pattern.compile("\"((?:[^\"\\\\\\n]|\\\\.)*+)\"");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        It is damaged. Run `cloister check --repair`.           | It is damaged. Use “Check and repair”.
        `cloister passwd` raises them.                          | “Change password” raises them.
        Check that they have run `cloister team join`.          | Check that they have asked to join.
        Still open: /a.txt. Close it, or lock with --force.     | Still open: /a.txt. Close it.
        Open it with its password (--password-file or --owner). | Open it with its password.
        If so, run `cloister forget` on it.                     | If so, run `cloister forget` (in a terminal) on it.
        Use --new.                                              | Use --new. Options need the cloister command, in a terminal.
        /$1, or rm--force. a--team x. is damaged.               | /$1, or rm--force. a--team x. is damaged.
        """)
    void namesButtonsInPlaceOfCommands(String forTerminal, String forWindow) {
        assertThat(Wording.forWindow(forTerminal)).isEqualTo(forWindow);
    }

    @Test
    void everyPhraseThatIsRewordedIsStillSaidByAUseCase() throws IOException {
        List<String> said = stringsOfTheUseCases();

        assertThat(Wording.PHRASES)
                .filteredOn(phrase -> said.stream().noneMatch(text -> text.contains(phrase.getKey())))
                .as("phrases in wording.properties that no use case says")
                .isEmpty();
    }

    @Test
    void noAdviceOnTeamsNeedsATerminal() throws IOException {
        assertThat(stringsOfTheUseCases())
                .filteredOn(text -> text.matches(".*(`cloister (team|group) | --[a-z]).*") && text.contains("."))
                .map(Wording::forWindow)
                .filteredOn(text ->
                        text.contains("terminal") && !text.matches(".*(forget|certificate|profile reset|Say which).*"))
                .isEmpty();
    }

    @Test
    void aTroubleNamesOneNextStepOnOneLine() {
        assertThat(Trouble.of(CloisterException.syncing("a\nb has not arrived."))
                        .explanation())
                .isEqualTo("a\uFFFDb has not arrived. Try again when your sync app has finished.");
        assertThat(Trouble.of(CloisterException.syncing("Let it sync, then try again."))
                        .explanation())
                .isEqualTo("Let it sync, then try again.");
        assertThat(Trouble.of(new Lost()).explanation()).isEqualTo("The engine has failed: it was lost, so restart.");
    }

    private static List<String> stringsOfTheUseCases() throws IOException {
        Path root = Path.of(System.getProperty("cloister.root"));
        List<String> strings = new ArrayList<>();
        for (String module : List.of("cryptolib-sgx", "ibbe-admin", "app/vault")) {
            try (Stream<Path> files = Files.walk(root.resolve(module).resolve("src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    String joined = Files.readString(file).replaceAll("\"\\s*\\+\\s*\"", "");
                    LITERAL.matcher(joined).results().forEach(literal -> strings.add(literal.group(1)));
                }
            }
        }
        return strings;
    }

    private static final class Lost extends EngineFailure {
        private static final long serialVersionUID = 1L;

        Lost() {
            super("The engine has failed: it was lost, so restart.");
        }
    }
}
