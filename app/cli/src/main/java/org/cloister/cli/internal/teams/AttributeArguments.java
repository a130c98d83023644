package org.cloister.cli.internal.teams;

import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Attributes;

/** Attributes as a shell passes them: in several arguments, and often without the quotes that they were typed in. */
final class AttributeArguments {
    private AttributeArguments() {}

    /** Checks each alone, so that an error's column is one of the argument that it names. */
    static List<String> checked(List<String> arguments) throws CloisterException {
        for (String argument : arguments) {
            try {
                Attributes.parse(argument);
            } catch (CloisterException e) {
                String hint = argument.contains(" ") && !argument.contains("\"")
                        ? " Text with a space needs quotes that the shell passes on: 'site=\"New York\"'."
                        : "";
                throw CloisterException.invalidInput((argument.isBlank() ? "An empty argument" : argument)
                        + " is not an attribute. " + e.getMessage() + hint);
            }
        }
        return arguments;
    }
}
