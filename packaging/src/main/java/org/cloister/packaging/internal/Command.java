package org.cloister.packaging.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command of the real parser, as the manual page and the completions need it. */
record Command(CommandSpec spec) {
    /** The words that lead to it, such as {@code cloister team init}. */
    String path() {
        return spec.qualifiedName();
    }

    String summary() {
        return spec.usageMessage().description()[0];
    }

    List<Command> children() {
        return spec.subcommands().values().stream()
                .map(child -> new Command(child.getCommandSpec()))
                .toList();
    }

    /** This command, then all below it, in the order of the help. */
    Stream<Command> withDescendants() {
        return Stream.concat(Stream.of(this), children().stream().flatMap(Command::withDescendants));
    }

    /** With those that every command takes. */
    List<OptionSpec> options() {
        return spec.options().stream().filter(option -> !option.hidden()).toList();
    }

    static String description(ArgSpec argument) {
        return String.join(" ", argument.description());
    }

    static boolean takesValue(OptionSpec option) {
        return option.arity().max() > 0;
    }

    /** By the label too, since a file that may be {@code -} is parsed as text. */
    static boolean takesPath(OptionSpec option) {
        return takesValue(option)
                && (option.type() == Path.class || option.paramLabel().matches("FILE|DIR|OUT"));
    }
}
