package org.cloister.vault.internal.fs;

import java.io.IOException;
import java.util.List;

/** Hears what a server does with a file system, on the thread that does it. It must be quick, and must not call back. */
public interface Observer {
    /** Something was opened, closed, listed or changed. Asking for attributes does not count. */
    default void used() {}

    default void listed(List<Entry> entries) {}

    /** A call through {@code java.nio} is about to throw this. */
    default void failed(IOException failure) {}
}
