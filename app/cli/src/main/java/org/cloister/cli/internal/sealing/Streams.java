package org.cloister.cli.internal.sealing;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import org.cloister.cli.internal.shell.Blocking;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.PrintableStream;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Terminal.Channel;
import org.cloister.cli.internal.shell.Text;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.model.OperatingSystem;
import org.cloister.vault.internal.usecase.files.OutputFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The {@code [-o OUT] [IN]} of a command that seals or unseals. A file appears only if the command succeeds, a pipe gets
 * each piece at once, and no ciphertext passes through a terminal.
 */
public final class Streams {
    /** Reads all of one stream and writes another. It closes neither. */
    public interface Filter {
        void run(InputStream in, OutputStream out) throws IOException;
    }

    @Parameters(index = "0", arity = "0..1", paramLabel = "IN", description = "Default, or -: standard input.")
    @Nullable
    Path input;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "Written only if all goes well. Default, or -: standard output.")
    @Nullable
    Path output;

    /** Runs a filter from cleartext to ciphertext. Returns the start of the command's JSON. */
    public Json seal(Session session, Filter filter) throws IOException {
        if (outputFile() == null && session.terminal().has(Channel.OUT)) {
            throw CloisterException.invalidInput(
                    "Sealed data is not for a terminal. Name a file with -o, or send it into a pipe.");
        }
        return run(session, false, (in, out) -> {
            if (isTyped(session)) {
                String end = OperatingSystem.current() == OperatingSystem.WINDOWS ? "Ctrl-Z" : "Ctrl-D";
                session.output().note("Sealing what you type, up to a " + end + " at the start of a line.");
            }
            filter.run(in, out);
        });
    }

    /** Runs a filter from ciphertext to cleartext. Returns the start of the command's JSON. */
    public Json unseal(Session session, Filter filter) throws IOException {
        if (isTyped(session)) {
            throw CloisterException.invalidInput("Name the sealed file, or send it in through a pipe.");
        } else if (outputFile() != null || !session.terminal().has(Channel.OUT)) {
            return run(session, true, filter);
        }
        return run(session, true, (in, out) -> {
            try (OutputStream printable = new PrintableStream(out)) {
                filter.run(in, printable);
            }
        });
    }

    private Json run(Session session, boolean givesCleartext, Filter filter) throws IOException {
        Path from = inputFile();
        Path to = outputFile();
        check(session, from, to);
        try (InputStream file = from == null ? null : Channels.newInputStream(open(from, READ))) {
            Source source = new Source(file != null ? file : session.input("The data"));
            if (to == null) {
                filter.run(source, session.output().bytes());
            } else if (Files.exists(to) && !Files.isRegularFile(to)) {
                try (OutputStream device = Channels.newOutputStream(open(to, WRITE))) {
                    filter.run(source, device);
                }
            } else {
                if (!isTyped(session)) {
                    session.output().status().show(() -> Text.size(source.count()));
                }
                OutputFile.write(to, givesCleartext, out -> filter.run(source, out));
            }
            return new Json().with("input", from).with("output", to).with("bytesRead", source.count());
        }
    }

    /** A named pipe can keep its opening waiting, and each read or write. A channel gives way to an interrupt. */
    private static FileChannel open(Path file, OpenOption how) throws IOException {
        return Blocking.call(() -> FileChannel.open(file, how));
    }

    private static void check(Session session, @Nullable Path from, @Nullable Path to) throws IOException {
        if (from != null && Files.isDirectory(from)) {
            throw CloisterException.invalidInput(from + " is a folder. Give one file, or pipe in an archive of it.");
        } else if (to == null && session.output().isJson()) {
            throw CloisterException.invalidInput("With --json, standard output is taken. Name a file with -o.");
        } else if (to != null && Files.isDirectory(to)) {
            throw CloisterException.invalidInput(to + " is a folder. Give -o the name of a file.");
        } else if (from != null && to != null && Files.isRegularFile(to) && Files.isSameFile(from, to)) {
            throw CloisterException.invalidInput(to + " is the input too, which would be lost. Give -o another name.");
        }
    }

    private boolean isTyped(Session session) {
        return inputFile() == null && session.terminal().has(Channel.IN);
    }

    private @Nullable Path inputFile() {
        return unlessStandard(input, "/dev/stdin");
    }

    private @Nullable Path outputFile() {
        return unlessStandard(output, "/dev/stdout");
    }

    private static @Nullable Path unlessStandard(@Nullable Path path, String device) {
        return path == null || path.toString().equals("-") || path.toString().equals(device) ? null : path;
    }
}
