package org.cloister.crypto;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A refusal that a user can act on. The message is written for them: it names the cause and the next step, and holds no
 * secret. It is an {@link IOException} so that it passes through {@code java.nio} unchanged.
 */
public final class CloisterException extends IOException {
    private static final long serialVersionUID = 1L;

    /** Why something was refused. */
    public enum Reason {
        /** Bad usage or bad input. */
        INVALID_INPUT,
        WRONG_PASSWORD,
        /** Not a member, removed, or not approved. */
        NO_ACCESS,
        /** A piece failed verification. */
        DAMAGED,
        /** A piece is missing or out of reach; trying later may work. */
        SYNCING,
        /** Not possible here: no such engine, or a newer format. */
        UNSUPPORTED
    }

    private final Reason reason;

    public CloisterException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    public static CloisterException invalidInput(String message) {
        return new CloisterException(Reason.INVALID_INPUT, message, null);
    }

    public static CloisterException wrongPassword(String message) {
        return new CloisterException(Reason.WRONG_PASSWORD, message, null);
    }

    public static CloisterException noAccess(String message) {
        return new CloisterException(Reason.NO_ACCESS, message, null);
    }

    public static CloisterException damaged(String message) {
        return new CloisterException(Reason.DAMAGED, message, null);
    }

    public static CloisterException syncing(String message) {
        return new CloisterException(Reason.SYNCING, message, null);
    }

    public static CloisterException unsupported(String message) {
        return new CloisterException(Reason.UNSUPPORTED, message, null);
    }

    public Reason reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
