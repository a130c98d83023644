package org.cloister.crypto.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The parsers of one subject. As a test it gives each a short, seeded run of mutations. {@code scripts/fuzz} finds a
 * subclass by its name, which ends in {@code FuzzTest}, and gives the same parsers to Jazzer.
 */
public abstract class FuzzTarget {
    private final Deque<AutoCloseable> open = new ArrayDeque<>();

    /** Reads one input, and asserts what must hold of the result. Any exception but a refusal is a finding. */
    public interface Reader {
        void read(byte[] input) throws Exception;
    }

    /**
     * One way in for hostile bytes.
     *
     * @param rounds how many mutations the short run tries
     * @param seeds inputs that it accepts, which shows that the reader gets past the parser's first checks
     */
    public record Parser(String name, int rounds, List<byte[]> seeds, Reader reader) {
        void survive(byte[] input) throws Exception {
            try {
                reader.read(input);
            } catch (CloisterException refusal) {
                // The right answer to nearly every input.
            }
        }
    }

    /** Called once. Use fixed keys, so that what one run finds fails in the next too. */
    protected abstract List<Parser> parsers(Path scratch) throws Exception;

    protected final <T extends AutoCloseable> T closedAtEnd(T resource) {
        open.push(resource);
        return resource;
    }

    /** For a parser that refuses by returning nothing. */
    public static <T> T accepted(Optional<T> result) throws CloisterException {
        return result.orElseThrow(() -> CloisterException.damaged("The parser returned nothing."));
    }

    public static List<byte[]> texts(String... seeds) {
        return Stream.of(seeds).map(seed -> seed.getBytes(UTF_8)).toList();
    }

    public static String text(byte[] input) {
        return new String(input, UTF_8);
    }

    @Test
    final void acceptsItsSeedsAndSurvivesTheirMutations(@TempDir Path scratch) throws Exception {
        for (Parser parser : parsers(scratch)) {
            assertThat(parser.seeds()).as("the seeds of %s", parser.name()).isNotEmpty();
            for (byte[] seed : parser.seeds()) {
                run(parser.name(), parser.reader(), seed);
            }
            Mutator mutator = new Mutator(parser.name().hashCode(), parser.seeds());
            for (int round = 0; round < parser.rounds(); round++) {
                run(parser.name(), parser::survive, mutator.next());
            }
        }
    }

    @AfterEach
    final void closeAll() throws Exception {
        while (!open.isEmpty()) {
            open.pop().close();
        }
    }

    private static void run(String name, Reader reader, byte[] input) {
        try {
            reader.read(input.clone());
        } catch (Exception | AssertionError | VirtualMachineError e) {
            throw new AssertionError(
                    name + " failed on, in Base64: " + Base64.getEncoder().encodeToString(input), e);
        }
    }
}
