package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cloister.cli.internal.Commands;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class UsageTest {
    private Shell shell;

    @BeforeEach
    void start(@TempDir Path folder) {
        shell = new Shell(folder, "user");
    }

    static Stream<String> commands() {
        return below(Commands.parser(_ -> true))
                .map(command -> command.getCommandSpec().qualifiedName().substring("cloister".length()));
    }

    private static Stream<CommandLine> below(CommandLine command) {
        return Stream.concat(
                Stream.of(command), command.getSubcommands().values().stream().flatMap(UsageTest::below));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void helpHasExamplesThatParse(String command) {
        String help = shell.run(command + " --help").exits(0).out();
        List<String> examples = help.substring(help.indexOf("Examples:"))
                .replaceAll("\\\\\n +", "")
                .lines()
                .filter(line -> line.startsWith("  cloister"))
                .map(line -> line.strip().split(" {2,}| [|>] ")[0])
                .toList();
        assertThat(examples).isNotEmpty().allSatisfy(example -> {
            assertThat(example).startsWith("cloister" + command);
            List<String> words = Pattern.compile("'[^']*'|\\S+")
                    .matcher(example)
                    .results()
                    .map(word -> word.group().replace("'", ""))
                    .toList();
            assertThat(Commands.parse(words.subList(1, words.size())).unmatched())
                    .isEmpty();
        });
    }

    @Test
    void noCommandShowsThemAll() {
        assertThat(shell.run("").exits(0).out()).contains("demo", "unshare", "group");
        assertThat(shell.run("team --help --json").field("help")).contains("approve", "log");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "shar | Did you mean share",
                "group membrs x | Did you mean members",
                "help | Did you mean --help?",
                "team help | Did you mean --help?",
                "version | Did you mean --version?",
                "unlock x | Did you mean mount?",
                "unmount x | Did you mean lock?",
                "list x | Did you mean ls?",
                "team list | Did you mean members?",
                "team | Name a command: init, join",
                "ls | VAULT",
                "ls a b c | 'c' is one argument too many",
                "ls a --engine sgx | Choose from auto, hardware, simulation, software, jvm",
                "create ~/v --mode v2 | Choose from auto, v1, sgx",
                "create ~/v --mode v1 | --password-file",
                "create ~/v --password-file ~/absent | does not exist",
                "create ~/v --password-file ~/ | cannot be read",
                "create ~/v --password-file - | Line 1 of standard input is empty",
                "share ~/v | --group",
                "group add g | Nobody is named",
                "group add g nobody | is not an e-mail address",
                "group add g --from - --profile-password-file - | cannot both read standard input",
                "team remove a@example.org nobody | is not an e-mail address",
                "team approve a@example.org | --code",
                "team approve --from ~/absent | does not exist",
                "team approve a@example.org --code 12 | is not a code"
            })
    void badUsageIsOneSentenceAndOneJsonValue(String line, String sentence) {
        assertThat(shell.run(line).exits(2).says(sentence).out()).isEmpty();
        for (String withJson : List.of("--json " + line, line + " --json")) {
            JsonObject error =
                    shell.run(withJson).exits(2).json().getAsJsonObject().getAsJsonObject("error");
            assertThat(error.get("exit").getAsInt()).isEqualTo(2);
            assertThat(error.get("message").getAsString()).contains(sentence);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--password hunter2", "--password=hunter2", "--password-file hunter2"})
    void aPasswordTypedAsAnArgumentIsNotRepeated(String mistake) {
        assertThat(shell.run("create ~/v " + mistake).exits(2).err()).doesNotContain("hunter2");
    }

    @Test
    void anEmptyPathIsNotTheCurrentFolder() {
        shell.run("create", "").exits(2).says("cannot be empty");
    }

    @Test
    void anAtSignNamesNoFileOfArguments() throws IOException {
        shell.run("@" + shell.write("arguments", "doctor")).exits(2).says("There is no command '@");
    }

    @Test
    void anOptionOverridesItsVariableOnEitherSideOfTheCommand() {
        shell.environment.put("CLOISTER_ENGINE", "jvm");
        assertThat(shell.run("doctor --json").field("engine")).isEqualTo("jvm");
        assertThat(shell.run("doctor --json --engine software").field("engine")).isEqualTo("software");
        assertThat(shell.run("--engine software --json doctor").field("engine")).isEqualTo("software");
    }

    @Test
    void anOptionsValueMayBeACommandsName() {
        assertThat(shell.run("--team group doctor --json").exits(0).field("engine"))
                .isNotEmpty();
    }

    @Test
    void withTheJvmAloneTheDemoSaysWhatItLeftOut() {
        assertThat(shell.run("demo --engine jvm --json")
                        .exits(0)
                        .says("needs a native engine")
                        .field("complete"))
                .isEqualTo("false");
    }
}
