package org.cloister.vault.internal.fs;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Keeps what the reserved folder says about entries in step with them. The ordinary view calls it with absolute, normal
 * paths, and with none of its locks held.
 */
public interface Escort {
    /** For the whole view, which changes only what it is told to. */
    Escort NONE = new Escort() {};

    /** The change itself. */
    interface Step {
        void run() throws IOException;
    }

    /** A file or link is about to be written, and may be new. */
    default void beforeWriting(Path file) throws IOException {}

    default void move(Path from, Path to, Step move) throws IOException {
        move.run();
    }

    default void delete(Path path, Step delete) throws IOException {
        delete.run();
    }
}
