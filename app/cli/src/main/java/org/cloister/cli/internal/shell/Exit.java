package org.cloister.cli.internal.shell;

import org.cloister.crypto.CloisterException.Reason;

/** The exit codes. Scripts rely on them, so none is ever renumbered. */
public enum Exit {
    DONE(0),
    FAILED(1),
    USAGE(2),
    WRONG_PASSWORD(3),
    NO_ACCESS(4),
    DAMAGED(5),
    SYNCING(6),
    UNSUPPORTED(7),
    /** As a shell reports SIGINT. */
    CANCELLED(130),
    /** As a shell reports SIGPIPE. */
    PIPE_CLOSED(141);

    private final int code;

    Exit(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    static Exit of(Reason reason) {
        return switch (reason) {
            case INVALID_INPUT -> USAGE;
            case WRONG_PASSWORD -> WRONG_PASSWORD;
            case NO_ACCESS -> NO_ACCESS;
            case DAMAGED -> DAMAGED;
            case SYNCING -> SYNCING;
            case UNSUPPORTED -> UNSUPPORTED;
        };
    }
}
