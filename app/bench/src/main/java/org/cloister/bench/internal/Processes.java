package org.cloister.bench.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Runs whole processes, and measures them from outside. */
public final class Processes {
    private static final Duration GLANCE = Duration.ofMillis(20);

    /**
     * How a process that succeeded went.
     *
     * @param peakBytes its peak resident memory, as last seen before it ended; known on Linux only
     */
    public record Outcome(double seconds, OptionalLong peakBytes) {}

    private final Settings settings;
    private final Scratch scratch;

    public Processes(Settings settings, Scratch scratch) {
        this.settings = settings;
        this.scratch = scratch;
    }

    /** The command line on that profile, with none of the user's own profile, engine or passwords. */
    public ProcessBuilder cloister(Path profile, Object... words) {
        List<String> command = Stream.concat(
                        settings.cloister().stream(), Stream.of(words).map(Object::toString))
                .toList();
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("CLOISTER_"));
        builder.environment().put("CLOISTER_HOME", profile.toString());
        return builder;
    }

    /** Another main class, with the Java and the options that the command line has. These options override those. */
    public ProcessBuilder java(Class<?> main, String... options) {
        List<String> command = new ArrayList<>(settings.cloister());
        command.removeLast();
        command.addAll(List.of(options));
        command.add(main.getName());
        return new ProcessBuilder(command);
    }

    /**
     * Runs a process to its end, or ends it on an interrupt. Its standard output is dropped.
     *
     * @param input a few lines for its standard input, such as a password
     * @throws IOException with what it said, if it failed
     */
    public Outcome run(ProcessBuilder builder, String input) throws IOException {
        Path said = scratch.path("stderr");
        builder.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectError(said.toFile());
        long start = System.nanoTime();
        Process process = builder.start();
        OptionalLong peak = OptionalLong.empty();
        try {
            feed(process, input);
            while (!process.waitFor(GLANCE)) {
                OptionalLong seen = peakBytes(process.pid());
                peak = seen.isPresent() ? seen : peak;
            }
        } catch (InterruptedException e) {
            process.destroyForcibly().onExit().join();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        if (process.exitValue() != 0) {
            throw new IOException("A measured process ended with exit " + process.exitValue() + ". "
                    + new String(Files.readAllBytes(said), UTF_8).strip());
        }
        return new Outcome(seconds, peak);
    }

    /** Where a program is installed: on the path, or where Debian keeps its servers. */
    public static Optional<Path> find(String program) {
        String path = System.getenv().getOrDefault("PATH", "") + File.pathSeparator + "/usr/sbin";
        return Stream.of(path.split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** The most memory that a running process has had resident. Empty once it has ended, and away from Linux. */
    public static OptionalLong peakBytes(long pid) {
        return memory(pid, "VmHWM:");
    }

    /** The memory that a running process has resident now. Empty once it has ended, and away from Linux. */
    public static OptionalLong residentBytes(long pid) {
        return memory(pid, "VmRSS:");
    }

    private static OptionalLong memory(long pid, String field) {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(pid), "status")).stream()
                    .filter(line -> line.startsWith(field))
                    .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                    .findFirst();
        } catch (IOException gone) {
            return OptionalLong.empty();
        }
    }

    /** Gives a process all of its standard input. */
    public static void feed(Process process, String input) {
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        } catch (IOException unread) {
            // It has ended already, and its exit code says how.
        }
    }
}
