package org.cloister.cli.internal.shell;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns the parser's complaint into one line that ends with where to find help. */
final class Usage {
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
        List<String> alike = misuse.getSuggestions();
        return unknown + "'."
                + (alike.isEmpty()
                        ? ""
                        : " Did you mean "
                                + String.join(" or ", alike.stream().limit(2).toList()) + "?");
    }
}
