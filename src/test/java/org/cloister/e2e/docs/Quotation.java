package org.cloister.e2e.docs;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cloister.cli.internal.Commands;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/**
 * A command as a page quotes it, which may leave out arguments or have placeholders for them.
 *
 * @param command the one that its first words name
 * @param rest what follows those words
 */
record Quotation(CommandSpec command, String rest) {
    static final CommandSpec ROOT = Commands.parser(_ -> true).getCommandSpec();

    private static final Pattern OPTION = Pattern.compile("(?<=^|[\\s\\[|])(--[a-z][a-z-]*|-[a-zA-Z]+\\b)");

    /** One for each alternative in a name such as {@code group create|add}. The text lacks the program's name. */
    static List<Quotation> of(String text) {
        return below(ROOT, text.strip());
    }

    /** Every command that does something. */
    static List<CommandSpec> allCommands() {
        return leavesOf(ROOT).toList();
    }

    /** As they are written, with a cluster such as {@code -uT} taken apart. */
    List<String> options() {
        return OPTION.matcher(rest.replaceAll("'[^']*'|\"[^\"]*\"", ""))
                .results()
                .map(MatchResult::group)
                .flatMap(option -> option.startsWith("--")
                        ? Stream.of(option)
                        : option.chars().skip(1).mapToObj(letter -> "-" + (char) letter))
                .toList();
    }

    /** What it names that is not there. */
    List<String> mistakes() {
        List<String> mistakes = new ArrayList<>(options());
        mistakes.removeIf(command.optionsMap()::containsKey);
        if (!command.subcommands().isEmpty() && rest.matches("(?s)[a-z].*")) {
            mistakes.add(rest);
        }
        return mistakes;
    }

    private static List<Quotation> below(CommandSpec command, String text) {
        String[] split = text.split("\\s+", 2);
        List<String> names = List.of(split[0].split("\\|"));
        if (!command.subcommands().keySet().containsAll(names)) {
            return List.of(new Quotation(command, text));
        }
        return names.stream()
                .map(name -> command.subcommands().get(name).getCommandSpec())
                .flatMap(child -> below(child, split.length > 1 ? split[1] : "").stream())
                .toList();
    }

    private static Stream<CommandSpec> leavesOf(CommandSpec command) {
        return command.subcommands().isEmpty()
                ? Stream.of(command)
                : command.subcommands().values().stream()
                        .map(CommandLine::getCommandSpec)
                        .flatMap(Quotation::leavesOf);
    }
}
