package org.cloister.vault.internal.webdav;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What clients are doing, for a mount that must decide whether to lock. */
final class Activity {
    private final List<String> running = new ArrayList<>();
    private final HeldLocks locks = new HeldLocks();

    HeldLocks locks() {
        return locks;
    }

    synchronized void begin(String path) {
        running.add(path);
    }

    synchronized void end(String path) {
        running.remove(path);
    }

    synchronized List<String> openPaths() {
        return Stream.concat(running.stream(), locks.paths().stream())
                .distinct()
                .sorted()
                .toList();
    }
}
