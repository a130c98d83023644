package org.cloister.bench.internal.files;

import java.util.Locale;

/** How the files are reached. */
enum Part {
    /** Whole processes that copy one large file in and out. */
    PROCESS,
    /** The {@code java.nio} file system, in the benchmark's own process. */
    LIBRARY,
    /** A FUSE mount, served by a process of its own. */
    MOUNT,
    /** Commands that do next to nothing. */
    START;

    boolean admits(Subject subject) {
        return switch (this) {
            case PROCESS -> subject != Subject.GOCRYPTFS;
            case LIBRARY -> subject != Subject.GOCRYPTFS && subject != Subject.RCLONE;
            // rclone's mount writes at random only by way of a cleartext copy.
            case MOUNT -> subject != Subject.RCLONE;
            case START -> subject == Subject.V1 || subject == Subject.SOFTWARE;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
