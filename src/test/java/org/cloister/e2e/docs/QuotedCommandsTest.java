package org.cloister.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cloister.cli.internal.Commands;
import org.commonmark.node.Code;
import org.junit.jupiter.api.Test;

/** Commands that nobody runs, in blocks or in the middle of a sentence, are at least real ones. */
class QuotedCommandsTest {
    /** From where a command may start to where the shell takes over again. */
    private static final Pattern CALL = Pattern.compile(
            "(?:^|[|(;&] *)(?:[\\w~./]*/)?cloister((?: +(?:'[^']*'|\"[^\"]*\"|[^\\s|>&;)'\"]+))*)(?=$|[ ;)])");

    private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

    /** Their sentences name other programs' options. */
    private static final List<String> ON_OTHER_PROGRAMS =
            List.of("docs/building.md", "docs/fuzzing.md", "docs/installing.md", "docs/libraries.md", "docs/rclone.md");

    private final List<Page> pages = Page.manual();

    @Test
    void eachCommandInABlockParses() {
        for (Step step : pages.stream().flatMap(page -> page.steps().stream()).toList()) {
            CALL.matcher(step.command().replace("\\\n", "")).results().forEach(call -> {
                String arguments = call.group(1);
                assertThat(mistakesIn(arguments)).as(step.toString()).isEmpty();
                if (!arguments.contains("$") && !arguments.isEmpty()) {
                    assertThatCode(() -> Commands.parse(words(arguments)))
                            .as(step.toString())
                            .doesNotThrowAnyException();
                }
            });
        }
    }

    @Test
    void eachCommandAndOptionInASentenceExists() {
        assertThat(pages.stream()
                        .flatMap(page -> Page.find(page.document(), Code.class).stream()
                                .flatMap(code -> mistakesIn(page, code.getLiteral())
                                        .map(mistake -> page.place(code, 0) + ": " + mistake))))
                .isEmpty();
    }

    @Test
    void aMistakeIsSeen() {
        Page page = pages.getFirst();
        assertThat(Stream.of("cloister shar", "group create|ad x", "ls -Rx v", "team init [--size N]", "--passwd F"))
                .allSatisfy(code -> assertThat(mistakesIn(page, code)).hasSize(1));
    }

    private static Stream<String> mistakesIn(Page page, String code) {
        String first = code.split(" ")[0];
        if (first.matches("(\\./)?cloister")) {
            return mistakesIn(code.substring(first.length()));
        } else if (ON_OTHER_PROGRAMS.contains(page.toString())) {
            return Stream.empty();
        } else if (Quotation.ROOT.subcommands().containsKey(first)) {
            return mistakesIn(code);
        }
        boolean isUnknown = first.matches("--[a-z].*")
                && Stream.concat(Stream.of(Quotation.ROOT), Quotation.allCommands().stream())
                        .noneMatch(command -> command.optionsMap().containsKey(first));
        return isUnknown ? Stream.of(first) : Stream.empty();
    }

    private static Stream<String> mistakesIn(String arguments) {
        return Quotation.of(arguments).stream().flatMap(quotation -> quotation.mistakes().stream());
    }

    private static List<String> words(String arguments) {
        return WORD.matcher(arguments)
                .results()
                .map(word -> word.group(1) == null ? word.group() : word.group(1))
                .toList();
    }
}
