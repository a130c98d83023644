package org.cloister.cli.internal.shell;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * The password files that a command was given. Those named {@code -} each take a line of standard input: first those of
 * variables, then those of options in the order typed. That order does not depend on which passwords are needed.
 */
final class PasswordFiles implements AutoCloseable {
    private static final String STANDARD_INPUT = "-";

    private final Map<Secret, String> files = new LinkedHashMap<>();
    private final SecretLines input;
    private final List<char[]> linesRead = new ArrayList<>();

    PasswordFiles(Host host, ParseResult parsed) {
        input = new SecretLines(host.in(), "Standard input");
        for (Secret secret : Secret.values()) {
            Optional.ofNullable(secret.variable).flatMap(host::variable).ifPresent(file -> files.put(secret, file));
        }
        for (ParseResult level = parsed; level != null; level = level.subcommand()) {
            level.matchedOptions().forEach(this::note);
        }
    }

    boolean has(Secret secret) {
        return files.containsKey(secret);
    }

    boolean isOnStandardInput(Secret secret) {
        return STANDARD_INPUT.equals(files.get(secret));
    }

    List<Secret> onStandardInput() {
        return files.keySet().stream().filter(this::isOnStandardInput).toList();
    }

    /** Reads a password that this {@link #has}. The caller wipes it. */
    char[] read(Secret secret) throws IOException {
        return isOnStandardInput(secret)
                ? readStandardInput(secret)
                : readFile(secret, requireNonNull(files.get(secret)));
    }

    @Override
    public void close() {
        linesRead.forEach(line -> Arrays.fill(line, '\0'));
    }

    private void note(OptionSpec option) {
        for (Secret secret : Secret.values()) {
            if (option.longestName().equals(secret.option)) {
                files.remove(secret);
                files.put(secret, option.getValue());
            }
        }
    }

    private char[] readStandardInput(Secret secret) throws IOException {
        int index = onStandardInput().indexOf(secret);
        while (linesRead.size() <= index) {
            linesRead.add(Blocking.call(input::next));
        }
        return nonEmpty(linesRead.get(index).clone(), "Line " + (index + 1) + " of standard input", secret);
    }

    /** Messages leave out the file's name, which is the password itself if the option was misunderstood. */
    private static char[] readFile(Secret secret, String file) throws IOException {
        String source = "The file of " + secret.option;
        Path path = Path.of(file);
        if (Files.isDirectory(path) || !Files.isReadable(path)) {
            throw CloisterException.invalidInput(source + (secret.variable == null ? "" : " or " + secret.variable)
                    + (Files.exists(path) ? " cannot be read." : " does not exist.")
                    + " Name a file whose first line is " + secret.noun + ", or - for standard input.");
        }
        char[] line = Blocking.call(() -> {
            try (InputStream in = Files.newInputStream(path)) {
                return new SecretLines(in, source).next();
            }
        });
        return nonEmpty(line, "The first line of the file of " + secret.option, secret);
    }

    private static char[] nonEmpty(char[] line, String where, Secret secret) throws CloisterException {
        if (line.length == 0) {
            throw CloisterException.invalidInput(where + " is empty. Put " + secret.noun + " there.");
        }
        return line;
    }
}
