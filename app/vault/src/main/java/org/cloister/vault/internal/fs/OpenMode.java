package org.cloister.vault.internal.fs;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.nio.file.OpenOption;
import java.util.Set;

/** Open options, with the defaults and implications that {@link FileChannel#open} gives them. */
record OpenMode(
        boolean read,
        boolean write,
        boolean append,
        boolean truncate,
        boolean create,
        boolean createNew,
        boolean sync) {
    static OpenMode of(Set<? extends OpenOption> options) {
        boolean append = options.contains(APPEND);
        if (append && (options.contains(READ) || options.contains(TRUNCATE_EXISTING))) {
            throw new IllegalArgumentException("APPEND goes with neither READ nor TRUNCATE_EXISTING");
        } else if (options.contains(DELETE_ON_CLOSE)) {
            throw new UnsupportedOperationException("DELETE_ON_CLOSE");
        }
        boolean write = append || options.contains(WRITE);
        return new OpenMode(
                options.contains(READ) || !write,
                write,
                append,
                write && options.contains(TRUNCATE_EXISTING),
                write && (options.contains(CREATE) || options.contains(CREATE_NEW)),
                write && options.contains(CREATE_NEW),
                options.contains(SYNC) || options.contains(DSYNC));
    }
}
