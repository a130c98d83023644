package org.cloister.desktop.internal.shell;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.ClosedFileSystemException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.InvalidPathException;
import java.util.regex.Pattern;
import javafx.scene.Node;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineFailure;
import org.cloister.vault.internal.model.Failures;

/** A failure as the window tells it: what happened, and what to do next. */
public record Trouble(Kind kind, String message) {
    private static final Texts TEXTS = Texts.of(Trouble.class);

    /** A second sentence, or advice in the first. */
    private static final Pattern NEXT_STEP = Pattern.compile("\\. \\S|(?i)\\btry again\\b");

    /** The first six are {@link CloisterException.Reason}'s. */
    public enum Kind {
        INVALID_INPUT,
        WRONG_PASSWORD,
        NO_ACCESS,
        DAMAGED,
        SYNCING,
        UNSUPPORTED,
        FORKED,
        CANCELLED,
        STORAGE,
        ENGINE,
        FAULT
    }

    public static Trouble of(Throwable thrown) {
        return switch (thrown) {
            case CloisterException refusal ->
                new Trouble(Kind.valueOf(refusal.reason().name()), Wording.forWindow(Failures.describe(refusal)));
            case InterruptedIOException _, ClosedByInterruptException _, WindowUser.Declined _ ->
                new Trouble(Kind.CANCELLED, "");
            case IOException failure -> new Trouble(Kind.STORAGE, Wording.forWindow(Failures.describe(failure)));
            case UncheckedIOException wrapper -> of(requireNonNull(wrapper.getCause()));
            case DirectoryIteratorException wrapper -> of(requireNonNull(wrapper.getCause()));
            case InvalidPathException path ->
                new Trouble(Kind.INVALID_INPUT, TEXTS.get("trouble.path", path.getReason()));
            case ClosedFileSystemException _ -> new Trouble(Kind.INVALID_INPUT, TEXTS.get("trouble.locked"));
            case EngineFailure engine ->
                new Trouble(Kind.ENGINE, Wording.forWindow(String.valueOf(engine.getMessage())));
            case OutOfMemoryError _ -> new Trouble(Kind.UNSUPPORTED, TEXTS.get("trouble.memory"));
            default -> new Trouble(Kind.FAULT, Names.printable(thrown.toString()));
        };
    }

    public String title() {
        return TEXTS.name("trouble", kind);
    }

    /** The message, and a next step unless it names one. */
    public String explanation() {
        if (kind == Kind.FAULT) {
            return TEXTS.get("remedy.fault", message);
        }
        return NEXT_STEP.matcher(message).find() ? message : (message + " " + TEXTS.name("remedy", kind)).strip();
    }

    public Node view() {
        return kind == Kind.INVALID_INPUT
                ? Ui.callout(Ui.Tone.DANGER, explanation())
                : Ui.callout(kind == Kind.SYNCING ? Ui.Tone.WARNING : Ui.Tone.DANGER, title(), explanation());
    }
}
