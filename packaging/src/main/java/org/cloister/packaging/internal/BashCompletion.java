package org.cloister.packaging.internal;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;

/** Completion for Bash, which shows no descriptions. */
final class BashCompletion {
    private BashCompletion() {}

    static String of(Command root) throws IOException {
        return Template.fill(
                "completion.bash",
                Map.of("TABLE", root.withDescendants().map(BashCompletion::row).collect(joining("\n"))));
    }

    private static String row(Command command) {
        return "    '%s') commands='%s' flags='%s' paths='%s' values='%s' ;;"
                .formatted(
                        command.path(),
                        String.join(" ", command.spec().subcommands().keySet()),
                        names(command, option -> !Command.takesValue(option)),
                        names(command, Command::takesPath),
                        names(command, option -> Command.takesValue(option) && !Command.takesPath(option)));
    }

    private static String names(Command command, Predicate<OptionSpec> wanted) {
        return command.options().stream()
                .filter(wanted)
                .flatMap(option -> Stream.of(option.names()))
                .collect(joining(" "));
    }
}
