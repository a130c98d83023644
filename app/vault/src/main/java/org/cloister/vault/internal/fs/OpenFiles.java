package org.cloister.vault.internal.fs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that are open, by their payload's path. Callers hold the lock of {@link Changes}. */
final class OpenFiles {
    private final Map<Path, OpenFile> byPayload = new HashMap<>();
    private final Map<OpenFile, Use> uses = new HashMap<>();

    private static final class Use {
        int channels;

        @Nullable
        Path payload;
    }

    /** A change in storage, which gives the place of what it moved. */
    interface Rename {
        Path run() throws IOException;
    }

    @Nullable
    OpenFile at(Path payload) throws IOException {
        OpenFile file = byPayload.get(payload);
        return file != null && file.isInPlace() ? file : null;
    }

    void retain(OpenFile file, Path payload) {
        uses.computeIfAbsent(file, _ -> new Use()).channels++;
        index(file, payload);
    }

    void release(OpenFile file) throws IOException {
        Use use = uses.get(file);
        if (use != null && --use.channels == 0) {
            uses.remove(file);
            byPayload.remove(use.payload, file);
            file.close();
        }
    }

    /** Runs a change that takes a payload from its place, or overwrites it. Its channels go on, on a file with no name. */
    Path unlink(@Nullable Node node, Rename change) throws IOException {
        OpenFile file = node == null ? null : byPayload.get(node.payload());
        if (node == null || file == null) {
            return change.run();
        }
        synchronized (file) {
            Path result = change.run();
            file.stored().unlinked();
            byPayload.remove(node.payload());
            return result;
        }
    }

    /** Runs a change that moves a payload. Its channels follow it. */
    void move(Node node, Rename change) throws IOException {
        OpenFile file = at(node.payload());
        if (file == null) {
            change.run();
            return;
        }
        synchronized (file) {
            Path payload = change.run();
            file.stored().movedTo(payload);
            byPayload.remove(node.payload());
            index(file, payload);
        }
    }

    void closeAll() throws IOException {
        try (Undo closing = new Undo()) {
            for (OpenFile file : uses.keySet()) {
                closing.add(file);
                closing.add(file::settle);
            }
            uses.clear();
            byPayload.clear();
        }
    }

    private void index(OpenFile file, Path payload) {
        requireNonNull(uses.get(file)).payload = payload;
        byPayload.put(payload, file);
    }
}
