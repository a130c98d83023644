package org.cloister.vault.internal.usecase;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** This machine's other programs, as tests use them. */
public final class Programs {
    private Programs() {}

    public static void assumeInstalled(String tool) {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(dir -> Files.isExecutable(Path.of(dir, tool))),
                tool + " is not installed");
    }

    public static boolean succeeds(Object... command) throws IOException, InterruptedException {
        return new ProcessBuilder(Stream.of(command).map(String::valueOf).toList())
                        .start()
                        .waitFor()
                == 0;
    }
}
