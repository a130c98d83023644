package org.cloister.vault.internal.fs;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.cloister.vault.internal.protect.Name;
import org.jspecify.annotations.Nullable;

/** The files that are open, by their payload's path. Callers hold the lock of {@link Changes}. */
final class OpenFiles {
    private final Map<Path, OpenFile> byPayload = new ConcurrentHashMap<>();
    private final Map<OpenFile, Use> uses = new ConcurrentHashMap<>();

    private final Turns turns;

    private static final class Use {
        int channels;
        int unattended;
        int writers;
        volatile Path name;

        @Nullable
        Closeable claim;

        @Nullable
        Path payload;

        Use(Path name) {
            this.name = name;
        }

        void claimInstead(@Nullable Closeable next) throws IOException {
            try (Closeable _ = claim) {
                claim = next;
            }
        }
    }

    OpenFiles(Turns turns) {
        this.turns = turns;
    }

    /** Needs no lock, so a mount can still say what is open while a write waits for a folder that hangs. */
    List<Path> names() {
        return uses.values().stream()
                .filter(use -> use.channels > use.unattended)
                .map(use -> use.name)
                .distinct()
                .sorted()
                .toList();
    }

    /** The size of the file that was last opened at that place, or 0 if it is closed. Needs no lock either. */
    long sizeAt(Path payload) {
        OpenFile file = byPayload.get(payload);
        return file == null ? 0 : file.sizeSoFar();
    }

    Path nameOf(OpenFile file) throws ClosedChannelException {
        Use use = uses.get(file);
        if (use == null) {
            throw new ClosedChannelException();
        }
        return use.name;
    }

    /** Whether its only writer would lose their work by closing, since something outside has replaced or deleted it. */
    boolean needsRescue(OpenFile file) throws IOException {
        Use use = uses.get(file);
        return use != null && use.writers == 1 && use.claim != null && file.isStranded();
    }

    /** Follows the move of a file, or of a folder above it. */
    void renamed(Path from, Path to) {
        for (Use use : uses.values()) {
            if (use.name.startsWith(from)) {
                use.name = to.resolve(from.relativize(use.name));
            }
        }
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

    /** A writer must have the turn. */
    void retain(OpenFile file, Path name, Path payload, boolean writes) throws IOException {
        Closeable claim = writes ? turns.claim(payload, name) : null;
        Use use = uses.computeIfAbsent(file, _ -> new Use(name));
        use.channels++;
        use.unattended += Unattended.isThisThread() ? 1 : 0;
        index(file, payload);
        if (writes) {
            use.writers++;
            use.claimInstead(claim);
        }
    }

    void release(OpenFile file, boolean writes) throws IOException {
        Use use = uses.get(file);
        if (use != null && writes && --use.writers == 0) {
            use.claimInstead(null);
        }
        if (use != null && Unattended.isThisThread()) {
            use.unattended--;
        }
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
            requireNonNull(uses.get(file)).claimInstead(null);
            return result;
        }
    }

    /** Runs a change that moves a payload. Its channels follow it. */
    void move(Node node, @Nullable Name name, Rename change) throws IOException {
        OpenFile file = at(node.payload());
        if (file == null) {
            change.run();
            return;
        }
        synchronized (file) {
            Path payload = change.run();
            file.movedTo(payload, name);
            byPayload.remove(node.payload());
            index(file, payload);
            Use use = requireNonNull(uses.get(file));
            use.claimInstead(use.writers > 0 ? turns.claim(payload, use.name) : null);
        }
    }

    /** Runs a step while nobody writes to these nodes, if they are open. */
    void holdingStill(List<Node> nodes, Observed.Step step) throws IOException {
        if (nodes.isEmpty()) {
            step.run();
            return;
        }
        OpenFile file = byPayload.get(nodes.getFirst().payload());
        synchronized (file != null ? file : this) {
            holdingStill(nodes.subList(1, nodes.size()), step);
        }
    }

    void closeAll() throws IOException {
        try (Undo closing = new Undo()) {
            uses.values().forEach(use -> closing.add(() -> use.claimInstead(null)));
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
        OpenFile before = byPayload.put(payload, file);
        if (before != null && !before.equals(file)) {
            before.supersede();
        }
    }
}
