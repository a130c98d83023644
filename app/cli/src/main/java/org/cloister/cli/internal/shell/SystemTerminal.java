package org.cloister.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.Console;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * This process's terminal. Java has a {@link Console} only while both standard input and output are at a terminal, so
 * for {@code cloister cat ... | less} this turns to the POSIX tools.
 */
final class SystemTerminal implements Terminal {
    private final InputStream in;
    private final Map<Channel, Boolean> attached = new ConcurrentHashMap<>();

    SystemTerminal(InputStream in) {
        this.in = in;
    }

    @Override
    public boolean has(Channel channel) {
        return attached.computeIfAbsent(channel, SystemTerminal::isAttached);
    }

    @Override
    public char[] ask(String prompt, boolean echo) throws IOException {
        Optional<Console> console = console();
        return console.isPresent() ? askAt(console.get(), prompt, echo) : askWithStty(prompt, echo);
    }

    private static char[] askAt(Console console, String prompt, boolean echo) throws IOException {
        try {
            return Blocking.call(() -> echo
                    ? requireNonNullElse(console.readLine("%s", prompt), "").toCharArray()
                    : requireNonNullElse(console.readPassword("%s", prompt), new char[0]));
        } catch (InterruptedIOException e) {
            // The console is still held by the read, with the cursor after the prompt.
            System.err.println();
            throw e;
        }
    }

    private char[] askWithStty(String prompt, boolean echo) throws IOException {
        try (OutputStream screen = new FileOutputStream("/dev/tty")) {
            String saved = stty("-g");
            try {
                // A pager at the other end of the pipe has turned off line editing.
                stty("icanon", "icrnl", echo ? "echo" : "-echo");
                screen.write(prompt.getBytes(UTF_8));
                return Blocking.call(() -> new SecretLines(in, "What you typed").next());
            } finally {
                stty(saved);
                screen.write(echo ? new byte[0] : new byte[] {'\n'});
            }
        }
    }

    private static String stty(String... settings) throws IOException {
        Process stty = new ProcessBuilder(
                        Stream.concat(Stream.of("stty"), Stream.of(settings)).toList())
                .redirectInput(Redirect.INHERIT)
                .redirectError(Redirect.DISCARD)
                .start();
        String printed = new String(stty.getInputStream().readAllBytes(), UTF_8);
        if (!succeeds(stty)) {
            throw new IOException("The terminal's echo cannot be set. Give passwords in files instead.");
        }
        return printed.strip();
    }

    @SuppressWarnings("EnumOrdinal") // Channel promises that order.
    private static boolean isAttached(Channel channel) {
        try {
            return succeeds(new ProcessBuilder("sh", "-c", "test -t " + channel.ordinal())
                    .inheritIO()
                    .start());
        } catch (IOException noShell) {
            return console().isPresent();
        }
    }

    /** Waits through an interrupt, since the terminal must be restored after one. */
    private static boolean succeeds(Process process) {
        return process.onExit().join().exitValue() == 0;
    }

    private static Optional<Console> console() {
        return Optional.ofNullable(System.console()).filter(Console::isTerminal);
    }
}
