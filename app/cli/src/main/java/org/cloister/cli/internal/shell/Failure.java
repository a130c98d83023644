package org.cloister.cli.internal.shell;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.EngineFailure;
import org.cloister.vault.internal.model.Failures;
import org.cloister.vault.internal.model.Problem;
import picocli.CommandLine.ParameterException;

/** How a command ended badly: its exit code, and a sentence in place of a stack trace. */
public record Failure(Exit exit, String message) {
    /** The mount's process has failed, and this is how it would have ended. */
    public static final class Relayed extends IOException {
        private static final long serialVersionUID = 1L;

        final Exit exit;

        public Relayed(Exit exit, String message) {
            super(message);
            this.exit = exit;
        }
    }

    /** Messages quote arguments, and a recovery key may have been pasted among them. */
    public Failure {
        message = message.replaceAll("(?i)CRK[1IL]([- ]?\\w{4}){8,}", "(a recovery key)");
    }

    public static Failure of(Throwable thrown) {
        return switch (thrown) {
            case CloisterException refusal -> new Failure(Exit.of(refusal.reason()), Failures.describe(refusal));
            case Relayed relayed -> new Failure(relayed.exit, String.valueOf(relayed.getMessage()));
            case ParameterException misuse -> new Failure(Exit.USAGE, Usage.explain(misuse));
            case StandardOutput.PipeClosed _ -> new Failure(Exit.PIPE_CLOSED, "The reader has gone.");
            case InterruptedIOException _, ClosedByInterruptException _ -> new Failure(Exit.CANCELLED, "Cancelled.");
            case IOException failure -> new Failure(Exit.FAILED, Failures.describe(failure));
            case UncheckedIOException wrapper -> of(requireNonNull(wrapper.getCause()));
            case DirectoryIteratorException wrapper -> of(requireNonNull(wrapper.getCause()));
            case InvalidPathException path ->
                new Failure(
                        Exit.USAGE,
                        "No file can have that name on this system or in this locale: " + path.getReason() + ".");
            case EngineFailure engine -> new Failure(Exit.FAILED, String.valueOf(engine.getMessage()));
            case OutOfMemoryError _ ->
                new Failure(Exit.FAILED, "Out of memory. Allow more, as with CLOISTER_JAVA_OPTS=-Xmx8g.");
            default -> new Failure(Exit.FAILED, "This is a fault in Cloister; please report it: " + locate(thrown));
        };
    }

    /** Sums up the entries that were passed over. Damage counts for most, since waiting will not cure it. */
    public static Optional<Failure> of(List<Problem> problems) {
        List<Reason> gravestFirst = List.of(Reason.DAMAGED, Reason.SYNCING);
        List<Reason> reasons = problems.stream().map(Problem::reason).toList();
        String message = problems.size() == 1
                ? problems.getFirst().message()
                : Text.count(problems.size(), "entry", "entries")
                        + ", named above, were passed over. The rest was done.";
        return Stream.concat(gravestFirst.stream().filter(reasons::contains), reasons.stream())
                .findFirst()
                .map(reason -> new Failure(Exit.of(reason), message));
    }

    Json toJson() {
        return new Json().with("exit", exit.code()).with("message", message);
    }

    private static String locate(Throwable fault) {
        return fault
                + Arrays.stream(fault.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("org.cloister."))
                        .findFirst()
                        .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
                        .orElse("");
    }
}
