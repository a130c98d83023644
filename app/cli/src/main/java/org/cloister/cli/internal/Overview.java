package org.cloister.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Help;

/** The help that lists every command. Laying it out means loading them all, so the build does that once. */
public final class Overview {
    private static final List<List<String>> REQUESTS = List.of(List.of(), List.of("--help"), List.of("-h"));

    private Overview() {}

    /** The build's step: writes the text to the file that it is given. */
    public static void main(String[] args) throws IOException {
        Files.writeString(Path.of(args[0]), Commands.parser(_ -> true).getUsageMessage(Help.Ansi.OFF));
    }

    /** The text that the build wrote, if it did and these arguments ask for nothing else. */
    static Optional<String> askedBy(List<String> args) throws IOException {
        if (!REQUESTS.contains(args)) {
            return Optional.empty();
        }
        // Asked of the class, it would first be sought in every module of the JDK.
        try (InputStream text = Overview.class.getModule().getResourceAsStream("org/cloister/cli/overview.txt")) {
            return text == null ? Optional.empty() : Optional.of(new String(text.readAllBytes(), UTF_8));
        }
    }
}
