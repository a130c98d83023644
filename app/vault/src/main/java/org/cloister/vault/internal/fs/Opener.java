package org.cloister.vault.internal.fs;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.disk.Temporary;
import org.jspecify.annotations.Nullable;

/** Opens files, and serves their channels. It shares the lock of {@link Changes}, so that no file moves meanwhile. */
final class Opener {
    private final Path vault;
    private final Contents contents;
    private final Tree tree;
    private final Changes changes;
    private final Observed observed;
    private final Turns turns;
    private final OpenFiles openFiles;

    Opener(Path vault, Contents contents, Tree tree, Changes changes) {
        this.vault = vault;
        this.contents = contents;
        this.tree = tree;
        this.changes = changes;
        this.observed = changes.observed();
        this.turns = changes.turns();
        this.openFiles = changes.openFiles();
    }

    Observed observed() {
        return observed;
    }

    FileChannel open(VaultPath path, OpenMode mode, FileAttribute<?>... attributes) throws IOException {
        synchronized (changes) {
            if (mode.write()) {
                changes.checkWritable();
                try (Turns.Turn turn = changes.turn(path)) {
                    return turn.found() == null && mode.create()
                            ? create(path, mode, null, attributes)
                            : openNow(Tree.present(turn.found(), path), path, mode, attributes);
                }
            }
            observed.by.used();
            try {
                return openNow(tree.get(path), path, mode);
            } catch (CloisterException e) {
                Turns.requireFault(e);
                return turns.readAgain(path, () -> turns.payloadOf(path), () -> openNow(tree.get(path), path, mode));
            }
        }
    }

    /** Reads from an open file, which another process may be changing in place. */
    int read(OpenFile file, ByteBuffer destination, long at) throws IOException {
        int start = destination.position();
        try {
            return file.read(destination, at);
        } catch (CloisterException e) {
            Turns.requireFault(e);
            synchronized (changes) {
                return turns.readAgain(
                        openFiles.nameOf(file), () -> file.stored().path(), () -> {
                            file.catchUpUnlessShorter();
                            return file.read(destination.position(start), at);
                        });
            }
        }
    }

    /** A link's target. In a protected vault a fault counts only if it is met while nobody is replacing the link. */
    String readLink(Node node, VaultPath path) throws IOException {
        Recorder recorder = changes.recorder();
        if (recorder == null) {
            return contents.readLink(node.payload(), path);
        }
        try {
            return readLink(node, path, recorder);
        } catch (CloisterException e) {
            Turns.requireFault(e);
            synchronized (changes) {
                return turns.readAgain(path, () -> null, () -> readLink(tree.get(path), path, recorder));
            }
        }
    }

    private String readLink(Node node, VaultPath path, Recorder recorder) throws IOException {
        byte[] ciphertext = contents.readSingleChunk(node.payload(), path);
        recorder.checkLink(node, path, ciphertext);
        return contents.openLink(ciphertext, node.payload(), path);
    }

    List<Path> openPaths() {
        return openFiles.names();
    }

    /** Where to set a node's times or permissions, once nothing is left to write that would change them again. */
    Path prepareForAttributes(VaultPath path) throws IOException {
        synchronized (changes) {
            changes.checkWritable();
            Node node = tree.get(path).requireSound(path);
            OpenFile file = openFiles.at(node.payload());
            if (file != null) {
                file.settle();
            }
            return node.attributesPath();
        }
    }

    void release(OpenFile file, OpenMode mode) throws IOException {
        synchronized (changes) {
            observed.by.used();
            try (Closeable _ = () -> openFiles.release(file, mode.write())) {
                if (mode.write() && openFiles.needsRescue(file)) {
                    observed.run(() -> rescue(file, VaultPath.cast(openFiles.nameOf(file))));
                }
            }
        }
    }

    private FileChannel openNow(Node node, VaultPath path, OpenMode mode, FileAttribute<?>... attributes)
            throws IOException {
        if (mode.createNew()) {
            throw Changes.exists(path);
        } else if (node.kind() != Kind.FILE) {
            node.requireSound(path);
            throw new FileSystemException(
                    path.toString(), null, node.kind() == Kind.LINK ? "is a link" : "is a folder");
        }
        OpenFile file = openFiles.at(node.payload());
        if (file == null && mode.truncate() && isDamaged(node, path)) {
            return create(path, mode, node, attributes);
        } else if (file == null) {
            file = openStored(node, path);
        } else if (!mode.truncate()) {
            file.catchUp();
        }
        try (Undo undo = new Undo()) {
            FileChannel channel = undo.add(channel(file, path, node.payload(), mode));
            if (mode.write()) {
                file.makeWritable();
            }
            if (mode.truncate()) {
                file.truncate(0);
            }
            return undo.keep(channel);
        }
    }

    /** The file gets its name only once it has its header, so that no reader meets it without one. */
    private FileChannel create(VaultPath path, OpenMode mode, @Nullable Node replaced, FileAttribute<?>... attributes)
            throws IOException {
        Slot slot = changes.slot(path);
        try (Undo undo = new Undo()) {
            Temporary temporary = undo.add(new Temporary(Disk.parentOf(slot.entry())));
            ChunkFile file = undo.add(ChunkFile.create(contents, temporary.path(), path, attributes));
            Tracker tracker = track(path, null);
            if (tracker != null) {
                tracker.announce(file);
            }
            Path payload = Placement.place(temporary.path(), Kind.FILE, slot, replaced);
            file.stored().movedTo(payload);
            return undo.keep(channel(new OpenFile(contents, vault, file, tracker), path, payload, mode));
        }
    }

    private OpenFile openStored(Node node, VaultPath path) throws IOException {
        try (Undo undo = new Undo()) {
            ChunkFile file =
                    undo.add(ChunkFile.open(contents, node.requireSound(path).payload(), path));
            Tracker tracker = track(path, node.copyOf());
            if (tracker != null) {
                tracker.verify(file);
            }
            return undo.keep(new OpenFile(contents, vault, file, tracker));
        }
    }

    private @Nullable Tracker track(VaultPath path, @Nullable String copyOf) throws IOException {
        Recorder recorder = changes.recorder();
        return recorder == null ? null : recorder.track(path, copyOf);
    }

    private FileChannel channel(OpenFile file, VaultPath path, Path payload, OpenMode mode) throws IOException {
        openFiles.retain(file, path, payload, mode.write());
        return new VaultChannel(this, file, mode);
    }

    /** Keeps a file beside what took its place, or in the root if its folder has gone too. */
    private void rescue(OpenFile file, VaultPath path) throws IOException {
        Path folder = requireNonNull(path.getParent());
        Path kept = (Files.isDirectory(folder) ? folder : path.getFileSystem().getPath("/"))
                .resolve(MadeUpNames.forRescued(path.name()));
        try (Replacement copy = changes.replace(VaultPath.cast(kept));
                Contents.Lease lease = contents.lease()) {
            for (long at = 0; at < file.size(); ) {
                at += file.read(lease.buffer().clear().limit(Contents.BATCH_BYTES), at);
                copy.write(lease.buffer().flip());
            }
            copy.commit(null);
        }
        observed.by.rescued(path, kept);
    }

    private boolean isDamaged(Node node, VaultPath path) throws IOException {
        try {
            openStored(node, path).close();
            return false;
        } catch (CloisterException e) {
            return e.reason() == Reason.DAMAGED;
        }
    }
}
