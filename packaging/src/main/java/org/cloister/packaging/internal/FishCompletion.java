package org.cloister.packaging.internal;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ScopeType;

/** Completion for fish. */
final class FishCompletion {
    private FishCompletion() {}

    static String of(Command root) throws IOException {
        return Template.fill(
                "completion.fish",
                Map.of(
                        "PATHS",
                        root.withDescendants().map(each -> quote(each.path())).collect(joining(" ")),
                        "VALUED",
                        root.options().stream()
                                .filter(Command::takesValue)
                                .map(OptionSpec::longestName)
                                .collect(joining(" ")),
                        "RULES",
                        root.withDescendants().flatMap(FishCompletion::rules).collect(joining("\n"))));
    }

    private static Stream<String> rules(Command command) {
        String here = "complete -c cloister -n '__cloister_at " + command.path() + "'";
        return Stream.concat(
                command.children().stream()
                        .map(child -> here + " -f -a " + child.spec().name() + " -d " + quote(child.summary())),
                command.options().stream()
                        .filter(option -> !option.inherited())
                        .map(option -> (option.scopeType() == ScopeType.INHERIT ? "complete -c cloister" : here)
                                + switches(option) + " -d " + quote(Command.description(option))));
    }

    private static String switches(OptionSpec option) {
        String names = Stream.of(option.names())
                .map(name -> name.startsWith("--") ? " -l " + name.substring(2) : " -s " + name.substring(1))
                .collect(joining());
        return names + (Command.takesPath(option) ? " -r -F" : Command.takesValue(option) ? " -x" : "");
    }

    private static String quote(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
