package org.cloister.cli.internal.shell;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns the parser's complaint into one line that ends with where to find help. */
final class Usage {
    /** What other programs call things. Spelling alone would suggest the wrong command, even the opposite one. */
    private static final Map<String, List<String>> OTHER_NAMES = Map.ofEntries(
            entry("help", List.of("--help")),
            entry("version", List.of("--version")),
            entry("init", List.of("create")),
            entry("new", List.of("create", "init")),
            entry("open", List.of("mount")),
            entry("unlock", List.of("mount")),
            entry("close", List.of("lock")),
            entry("umount", List.of("lock")),
            entry("unmount", List.of("lock")),
            entry("list", List.of("ls", "members", "show")),
            entry("cp", List.of("put", "get")),
            entry("copy", List.of("put", "get")),
            entry("delete", List.of("rm", "remove")),
            entry("remove", List.of("rm", "revoke", "withdraw")),
            entry("status", List.of("doctor", "info")));

    private Usage() {}

    static String explain(ParameterException misuse) {
        CommandLine command = misuse.getCommandLine();
        String complaint = misuse instanceof UnmatchedArgumentException unmatched
                ? unexpected(unmatched, !command.getSubcommands().isEmpty())
                : String.valueOf(misuse.getMessage());
        return complaint + (complaint.matches("(?s).*[.?]") ? "" : ".") + " See `"
                + command.getCommandSpec().qualifiedName() + " --help`.";
    }

    /** What follows an unknown option is not repeated: after {@code --password}, it would be one. */
    private static String unexpected(UnmatchedArgumentException misuse, boolean expectsCommand) {
        String word = misuse.getUnmatched().getFirst();
        if (!misuse.isUnknownOption() && !expectsCommand) {
            return "'" + word + "' is one argument too many";
        }
        String unknown = misuse.isUnknownOption()
                ? "There is no option '" + word.replaceFirst("(?s)=.*", "")
                : "There is no command '" + word;
        List<String> alike = suggestions(misuse, word);
        return unknown + "'."
                + (alike.isEmpty()
                        ? ""
                        : " Did you mean "
                                + String.join(" or ", alike.stream().limit(2).toList()) + "?");
    }

    private static List<String> suggestions(UnmatchedArgumentException misuse, String word) {
        CommandSpec command = misuse.getCommandLine().getCommandSpec();
        List<String> meant = OTHER_NAMES.getOrDefault(word, List.of()).stream()
                .filter(name -> command.subcommands().containsKey(name)
                        || command.optionsMap().containsKey(name))
                .toList();
        return meant.isEmpty() ? misuse.getSuggestions() : meant;
    }
}
