package org.cloister.vault.internal.fs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Hears what a server does with a file system, on the thread that does it. It must be quick, and must not call back. */
public interface Observer {
    /** Something was opened, closed, listed or changed. Asking for attributes does not count. */
    default void used() {}

    default void listed(List<Entry> entries) {}

    /** A file was replaced or deleted from outside while it was being written, and has been kept under another name. */
    default void rescued(Path file, Path keptAs) {}

    /** A call through {@code java.nio} is about to throw this. */
    default void failed(IOException failure) {}
}
