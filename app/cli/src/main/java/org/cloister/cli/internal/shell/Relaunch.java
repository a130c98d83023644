package org.cloister.cli.internal.shell;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How to start another process of this program, with the same Java and the same options for it. */
public final class Relaunch {
    private Relaunch() {}

    /** Starts {@code cloister} itself, to which arguments can be added. */
    public static List<String> commandLine() {
        return command("org.cloister.cli.Main");
    }

    public static List<String> command(Class<?> main) {
        return command(main.getName());
    }

    private static List<String> command(String main) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.add("-cp");
        command.add(Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(joining(File.pathSeparator)));
        command.add(main);
        return command;
    }
}
