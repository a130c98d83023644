package org.cloister.packaging.internal;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;

/** Completion for Zsh. */
final class ZshCompletion {
    private ZshCompletion() {}

    static String of(Command root) throws IOException {
        return Template.fill(
                "completion.zsh",
                Map.of("TABLE", root.withDescendants().map(ZshCompletion::row).collect(joining("\n"))));
    }

    private static String row(Command command) {
        return "    '%s')\n      subcommands=(%s)\n      specs=(%s) ;;"
                .formatted(
                        command.path(),
                        words(command.children().stream()
                                .map(child -> child.spec().name() + ":" + child.summary())),
                        words(command.options().stream().flatMap(ZshCompletion::specs)));
    }

    /** In the language of {@code _arguments}. */
    private static Stream<String> specs(OptionSpec option) {
        String help = "[" + Command.description(option).replaceAll("[\\\\\\]]", "\\\\$0") + "]";
        String value =
                ":" + option.paramLabel().replace(":", "\\:") + ":" + (Command.takesPath(option) ? "_files" : " ");
        String rest = Command.takesValue(option) ? "=" + help + value : help;
        return Stream.of(option.names()).map(name -> (option.isMultiValue() ? "*" : "") + name + rest);
    }

    private static String words(Stream<String> words) {
        return words.map(word -> "\n        '" + word.replace("'", "'\\''") + "'")
                .collect(joining());
    }
}
