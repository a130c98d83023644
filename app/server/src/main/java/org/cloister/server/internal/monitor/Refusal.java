package org.cloister.server.internal.monitor;

import java.io.IOException;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;

/** A no that may be told to a stranger. Any other failure may name the host's files, and goes only to its operator. */
final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    private final Reason reason;

    Refusal(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    Refusal(CloisterException told) {
        this(told.reason(), told.getMessage());
    }

    int status() {
        return switch (reason) {
            case INVALID_INPUT, DAMAGED -> 400;
            case NO_ACCESS, WRONG_PASSWORD -> 403;
            case UNSUPPORTED -> 501;
            case SYNCING -> 503;
        };
    }

    /** What a client makes of a status other than 200. */
    static Reason reasonOf(int status) {
        return switch (status) {
            case 400 -> Reason.INVALID_INPUT;
            case 403 -> Reason.NO_ACCESS;
            case 502, 503, 504 -> Reason.SYNCING;
            default -> Reason.UNSUPPORTED;
        };
    }
}
