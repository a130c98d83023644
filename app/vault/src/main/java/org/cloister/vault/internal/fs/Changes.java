package org.cloister.vault.internal.fs;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.UUID;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.disk.Temporary;
import org.cloister.vault.internal.disk.VaultLocks;
import org.cloister.vault.internal.protect.Name;
import org.cloister.vault.internal.protect.Version;
import org.cryptomator.cryptofs.common.Constants;
import org.jspecify.annotations.Nullable;

/** Everything that alters the tree, one at a time. Paths are absolute and normal; no link is followed. */
final class Changes {
    private final Path vault;
    private final Names names;
    private final Contents contents;
    private final Tree tree;
    private final @Nullable CloisterException readOnlyBecause;
    private final Observed observed;
    private final Turns turns;
    private final OpenFiles openFiles;
    private final @Nullable Recorder recorder;
    private final Closeable use;
    private volatile @Nullable CloisterException suspendedBecause;

    Changes(
            Path vault,
            Names names,
            Contents contents,
            Tree tree,
            Observed observed,
            @Nullable Recorder recorder,
            @Nullable CloisterException readOnlyBecause)
            throws IOException {
        VaultLocks locks = new VaultLocks(vault);
        this.observed = observed;
        this.recorder = recorder;
        this.turns = new Turns(this, locks, tree);
        this.openFiles = new OpenFiles(turns);
        this.use = readOnlyBecause == null ? locks.use() : () -> {};
        this.vault = vault;
        this.names = names;
        this.contents = contents;
        this.tree = tree;
        this.readOnlyBecause = readOnlyBecause;
    }

    boolean isReadOnly() {
        return readOnlyBecause != null || suspendedBecause != null;
    }

    void suspend(@Nullable CloisterException because) {
        suspendedBecause = because;
    }

    Observed observed() {
        return observed;
    }

    Turns turns() {
        return turns;
    }

    OpenFiles openFiles() {
        return openFiles;
    }

    /** That of a protected vault. */
    @Nullable
    Recorder recorder() {
        return recorder;
    }

    void checkWritable() throws IOException {
        CloisterException refusal = readOnlyBecause != null ? readOnlyBecause : suspendedBecause;
        if (refusal != null) {
            throw new CloisterException(refusal.reason(), refusal.getMessage(), refusal);
        }
        contents.cipher().checkWritable();
        if (recorder != null) {
            Obstacles.throwGravest(
                    recorder.scribe().ledger().obstacle().stream().toList());
        }
    }

    Replacement replace(VaultPath path, FileAttribute<?>... attributes) throws IOException {
        checkWritable();
        Node met = replaceable(path, Kind.FILE, true, null);
        try (Undo undo = new Undo()) {
            Temporary temporary =
                    undo.add(new Temporary(Disk.parentOf(slot(path).entry())));
            ChunkFile file = ChunkFile.stage(contents, temporary.path(), path, attributes);
            return undo.keep(new Replacement(this, path, met, temporary, new OpenFile(contents, vault, file, null)));
        }
    }

    void createLink(VaultPath path, String target, @Nullable FileTime modified, boolean replace) throws IOException {
        checkWritable();
        byte[] clear = Names.nfc(target).getBytes(UTF_8);
        if (clear.length == 0 || clear.length > Constants.MAX_SYMLINK_LENGTH) {
            throw new FileSystemException(path.toString(), null, "a link's target has 1 to 32,767 bytes");
        }
        Node met = replaceable(path, Kind.LINK, replace, null);
        try (Temporary payload = new Temporary(Disk.parentOf(slot(path).entry()))) {
            byte[] ciphertext = contents.sealSingleChunk(clear);
            DurableFiles.create(payload.path(), ciphertext);
            if (modified != null) {
                Files.setLastModifiedTime(payload.path(), modified);
            }
            install(payload.path(), Kind.LINK, new Version.Link(Id.hash(ciphertext)), path, replace, met);
        }
    }

    void createFolder(VaultPath path, FileAttribute<?>... attributes) throws IOException {
        createFolder(path, UUID.randomUUID().toString(), attributes);
    }

    /** The content folder is durable before anything names it. One that is there already keeps what it holds. */
    synchronized void createFolder(VaultPath path, String folderId, FileAttribute<?>... attributes) throws IOException {
        checkWritable();
        try (Closeable _ = turn(path)) {
            createFolderNow(path, folderId, attributes);
        }
    }

    private void createFolderNow(VaultPath path, String folderId, FileAttribute<?>... attributes) throws IOException {
        replaceable(path, Kind.FOLDER, false, null);
        Slot slot = slot(path);
        Folder folder = names.folder(folderId, null);
        byte[] id = folder.id().getBytes(US_ASCII);
        Path shard = Disk.parentOf(folder.stored());
        try (Temporary payload = new Temporary(Disk.parentOf(slot.entry()));
                Undo undo = new Undo()) {
            if (Files.isSymbolicLink(shard)) {
                throw Fault.NOT_A_FILE.at(shard);
            }
            Files.createDirectories(shard);
            if (!Files.isDirectory(folder.stored(), NOFOLLOW_LINKS)) {
                Files.createDirectory(folder.stored(), attributes);
                undo.add(() -> {
                    if (!Files.exists(slot.payload(Kind.FOLDER))) {
                        Disk.deleteTree(folder.stored());
                    }
                });
            }
            Path backup = folder.stored().resolve(Constants.DIR_ID_BACKUP_FILE_NAME);
            Files.deleteIfExists(backup);
            DurableFiles.create(backup, contents.sealSingleChunk(id));
            for (Path made : List.of(folder.stored(), shard, Disk.parentOf(shard))) {
                DurableFiles.syncFolder(made);
            }
            DurableFiles.create(payload.path(), id);
            recorded(
                    path,
                    null,
                    new Version.Folder(folderId),
                    () -> Placement.place(payload.path(), Kind.FOLDER, slot, null));
            undo.cancel();
        }
        Placement.sync(slot, Kind.FOLDER);
    }

    /**
     * Gives a synced payload its name, durably. Only a protected vault needs its version.
     *
     * @param met what had the name before the payload was written
     */
    void install(
            Path payload, Kind kind, @Nullable Version version, VaultPath path, boolean replace, @Nullable Node met)
            throws IOException {
        checkWritable();
        Slot slot;
        synchronized (this) {
            try (Closeable _ = turn(path)) {
                slot = slot(path);
                Node replaced = replaceable(path, kind, replace, met);
                recorded(
                        path,
                        replaced,
                        version,
                        () -> openFiles.unlink(replaced, () -> Placement.place(payload, kind, slot, replaced)));
            }
        }
        Placement.sync(slot, kind);
    }

    /** An entry with a fault is only unlinked: whatever it may lead to is left alone. */
    synchronized void delete(VaultPath path) throws IOException {
        checkWritable();
        try (Turns.Turn turn = turn(notRoot(path))) {
            Node node = Tree.present(turn.found(), path);
            Litter litter = Litter.ofEmptyFolder(tree, node, path);
            recorded(path, node, Version.ABSENT, () -> deleteNow(node, litter));
        }
    }

    /** Takes an entry out of storage, even in a view that is read-only. A folder's content folder stays. */
    synchronized void unlink(VaultPath path) throws IOException {
        try (Closeable _ = recorder == null ? null : turn(path)) {
            Node node = tree.get(path);
            recorded(path, node, Version.ABSENT, () -> deleteNow(node, Litter.NONE));
        }
    }

    private void deleteNow(Node node, Litter litter) throws IOException {
        removeTwins(node);
        openFiles.unlink(node, () -> {
            Placement.remove(node.entry(), node.payload());
            return node.payload();
        });
        litter.delete();
    }

    /** As POSIX's rename: a folder replaces only an empty folder, and a file or link only a file or link. */
    synchronized void move(VaultPath from, VaultPath to, boolean replace) throws IOException {
        checkWritable();
        try (Closeable _ = turn(from, to)) {
            moveNow(from, to, replace);
        }
    }

    private void moveNow(VaultPath from, VaultPath to, boolean replace) throws IOException {
        Node node = tree.get(notRoot(from));
        if (from.equals(to)) {
            return;
        } else if (node.fault() != null
                && (node.fault().reason() == Reason.SYNCING
                        || (node.stored().isDirectory() && node.payload().equals(node.entry())))) {
            throw node.fault().at(from);
        } else if (node.folder() != null
                && tree.folder(requireNonNull(notRoot(to).getParent()))
                        .isWithin(node.folder().id())) {
            throw new FileSystemException(from.toString(), to.toString(), "a folder cannot be moved into itself");
        }
        Node replaced = replaceable(to, node.kind(), replace, null);
        Slot slot = slot(to);
        Litter litter = replaced == null ? Litter.NONE : Litter.ofEmptyFolder(tree, replaced, to);
        Name name = recorder == null ? null : recorder.nameOf(to);
        Observed.Step move = () -> {
            removeTwins(node);
            if (replaced != null) {
                removeTwins(replaced);
            }
            openFiles.move(node, name, () -> openFiles.unlink(replaced, () -> Placement.move(node, slot, replaced)));
            openFiles.renamed(from, to);
            litter.delete();
        };
        Recorder guarded = recorder;
        if (guarded == null) {
            move.run();
        } else {
            openFiles.holdingStill(
                    replaced == null ? List.of(node) : List.of(node, replaced),
                    () -> guarded.record(
                            List.of(
                                    new Recorder.Effect(to, replaced, guarded.versionsOf(node, from)),
                                    new Recorder.Effect(from, node, List.of(Version.ABSENT))),
                            () -> {
                                Placement.prepareMove(node, slot);
                                move.run();
                            }));
        }
    }

    /** Runs a step that puts one version in the place of a node, and tells a protected vault's ledger. */
    private void recorded(VaultPath path, @Nullable Node before, @Nullable Version after, Observed.Step step)
            throws IOException {
        Recorder guarded = recorder;
        if (guarded == null) {
            step.run();
        } else {
            openFiles.holdingStill(
                    before == null ? List.of() : List.of(before),
                    () -> guarded.record(
                            List.of(new Recorder.Effect(path, before, List.of(requireNonNull(after)))), step));
        }
    }

    /** Ends every change to a protected vault that was cut short or merged, and returns how many names that settled. */
    synchronized int settleAll(VaultPath root) throws IOException {
        checkWritable();
        try (Closeable _ = turns.take(root)) {
            return recorder == null ? 0 : recorder.settle(turns, true);
        }
    }

    synchronized void close() throws IOException {
        try (use) {
            openFiles.closeAll();
        }
    }

    Turns.Turn turn(VaultPath first, VaultPath... others) throws IOException {
        observed.by.used();
        try (Undo undo = new Undo()) {
            Turns.Turn turn = undo.add(turns.take(first, others));
            if (recorder != null) {
                recorder.settle(turns, false);
            }
            return undo.keep(turn);
        }
    }

    Slot slot(VaultPath path) throws IOException {
        if (notRoot(path).name().getBytes(UTF_8).length > Names.MAX_NAME_BYTES) {
            throw new FileSystemException(path.toString(), null, "File name too long");
        }
        return names.slot(tree.folder(requireNonNull(path.getParent())), path.name());
    }

    /**
     * What has the name now, if that may give way. Something that is still syncing may not: it would be lost unseen.
     *
     * @param met what could give way earlier. It still can, though the caller's temporary file looks like sync at work
     */
    private @Nullable Node replaceable(VaultPath path, Kind kind, boolean replace, @Nullable Node met)
            throws IOException {
        Node node = tree.find(path);
        if (node == null) {
            return null;
        } else if (!replace) {
            throw exists(path);
        } else if (node.fault() != null && node.fault().reason() == Reason.SYNCING && !node.isStillDamaged(met)) {
            throw node.fault().at(path);
        } else if ((node.kind() == Kind.FOLDER) != (kind == Kind.FOLDER)) {
            throw new FileSystemException(
                    path.toString(), null, kind == Kind.FOLDER ? "is not a folder" : "is a folder");
        }
        return node;
    }

    private void removeTwins(Node node) throws IOException {
        for (Node twin : tree.twinsOf(node)) {
            Placement.remove(twin.entry(), twin.payload());
        }
    }

    private static VaultPath notRoot(VaultPath path) throws FileSystemException {
        if (path.getParent() == null) {
            throw new FileSystemException("/", null, "the vault's root cannot be deleted, moved or replaced");
        }
        return path;
    }

    static FileAlreadyExistsException exists(VaultPath path) {
        return new FileAlreadyExistsException(path.toString(), null, "already exists in the vault");
    }
}
