package org.cloister.packaging.internal;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;

/** The page cloister(1), in roff: the help of every command. */
final class ManualPage {
    private ManualPage() {}

    static String of(Command root, String version) throws IOException {
        return Template.fill(
                "cloister.1",
                Map.of(
                        "VERSION", version,
                        "SUMMARY", escape(root.summary()),
                        "OPTIONS", lines(options(root)),
                        "EXAMPLES", lines(examples(root)),
                        "COMMANDS", lines(root.withDescendants().skip(1).flatMap(ManualPage::section))));
    }

    private static Stream<String> section(Command command) {
        String synopsis = new Help(command.spec()).abbreviatedSynopsis().strip();
        return Stream.of(
                        Stream.of(".SS \"" + escape(synopsis.replaceAll("\\s+", " ")) + "\""),
                        Stream.of(command.spec().usageMessage().description()).map(ManualPage::escape),
                        command.spec().positionalParameters().stream()
                                .map(each -> item(italic(each.paramLabel()), Command.description(each))),
                        options(command),
                        examples(command))
                .flatMap(part -> part);
    }

    private static Stream<String> options(Command command) {
        return command.options().stream()
                .filter(option -> !option.inherited())
                .map(option -> item(term(option), Command.description(option)));
    }

    private static String term(OptionSpec option) {
        String names = Stream.of(option.names())
                .map(name -> "\\fB" + escape(name) + "\\fR")
                .collect(joining(", "));
        return Command.takesValue(option) ? names + " " + italic(option.paramLabel()) : names;
    }

    private static Stream<String> examples(Command command) {
        List<String> footer = List.of(command.spec().usageMessage().footer());
        return footer.isEmpty()
                ? Stream.empty()
                : Stream.of(".PP", ".EX", lines(footer.stream().map(ManualPage::escape)), ".EE");
    }

    private static String item(String term, String description) {
        return ".TP\n" + term + "\n" + escape(description);
    }

    private static String italic(String text) {
        return "\\fI" + escape(text) + "\\fR";
    }

    private static String lines(Stream<String> lines) {
        return lines.collect(joining("\n"));
    }

    /** What it gives prints as typed, so that an example can be pasted. */
    private static String escape(String text) {
        return text.replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq")
                .replace("\"", "\\(dq")
                .replace("`", "\\(ga")
                .replace("~", "\\(ti")
                .replace("^", "\\(ha")
                .replaceAll("(?m)^\\.", "\\\\&.");
    }
}
