package org.cloister.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloister.cli.internal.shell.Exit;
import org.cloister.cli.internal.shell.Host;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Output;
import org.cloister.cli.internal.shell.Terminal;
import org.cloister.cli.internal.shell.Text;
import org.cloister.crypto.EngineKind;

/** Runs the demo's commands through the real command line, shows them, and checks how they end. */
final class DemoStage implements Closeable {
    private final Output output;
    private final EngineKind engine;
    private final Path scratch;
    private final List<Json> steps = new ArrayList<>();
    private final SecureRandom random = new SecureRandom();

    /** Someone with a profile of their own. */
    final class Person {
        private final String role;
        private final String profilePassword = newPassword();

        Person(String role) {
            this.role = role;
        }

        String address() {
            return role + "@example.org";
        }

        /** Runs a command that must succeed, and returns its standard output. */
        String run(Object... words) throws IOException {
            return run(Exit.DONE, List.of(), words);
        }

        /** Runs a command with these passwords on its standard input, after the profile's. */
        String run(Exit expected, List<String> passwords, Object... words) throws IOException {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException();
            }
            String command = shorten(Text.command(words));
            output.lines(List.of("  " + role + "$ " + command));
            ByteArrayOutputStream screen = new ByteArrayOutputStream();
            Copied out = new Copied(screen);
            Copied err = new Copied(screen);
            InputStream in =
                    new ByteArrayInputStream((profilePassword + "\n" + String.join("\n", passwords)).getBytes(UTF_8));
            int exit = new Cli(new Host(environment(), in, out, err, Terminal.NONE))
                    .run(Arrays.stream(words).map(Object::toString).toList());
            output.lines(shorten(screen.toString(UTF_8))
                    .lines()
                    .map(line -> "      " + line)
                    .toList());
            if (exit == Exit.CANCELLED.code()) {
                throw new InterruptedIOException();
            }
            require(
                    exit == expected.code(),
                    "`" + command + "` to exit with " + expected.code() + ", not " + exit + ". "
                            + err.toString(UTF_8).strip());
            steps.add(new Json().with("as", role).with("command", command).with("exit", exit));
            return out.toString(UTF_8);
        }

        private Map<String, String> environment() {
            return Map.of(
                    "CLOISTER_HOME",
                    path("profiles").resolve(role).toString(),
                    "CLOISTER_ENGINE",
                    engine.toString(),
                    "CLOISTER_PROFILE_PASSWORD_FILE",
                    "-");
        }
    }

    /** One of a command's two streams, which are also shown together in the order written. */
    private static final class Copied extends ByteArrayOutputStream {
        private final ByteArrayOutputStream screen;

        Copied(ByteArrayOutputStream screen) {
            this.screen = screen;
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, length);
            screen.write(bytes, offset, length);
        }
    }

    DemoStage(Output output, EngineKind engine) throws IOException {
        this.output = output;
        this.engine = engine;
        this.scratch = Files.createTempDirectory("cloister-demo-").toRealPath();
    }

    Person person(String role) {
        return new Person(role);
    }

    Path path(String name) {
        return scratch.resolve(name);
    }

    String newPassword() {
        return HexFormat.of().toHexDigits(random.nextLong());
    }

    List<Json> steps() {
        return steps;
    }

    void say(String narration) throws IOException {
        output.lines(List.of("", narration));
    }

    void check(boolean holds, String claim) throws IOException {
        require(holds, "that " + claim);
        output.lines(List.of("  Checked: " + claim + "."));
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> tree = Files.walk(scratch)) {
            for (Path path : tree.toList().reversed()) {
                Files.delete(path);
            }
        }
    }

    private static void require(boolean holds, String expectation) throws IOException {
        if (!holds) {
            throw new IOException("The demo expected " + expectation);
        }
    }

    private String shorten(String text) {
        return text.replace(scratch + scratch.getFileSystem().getSeparator(), "");
    }
}
