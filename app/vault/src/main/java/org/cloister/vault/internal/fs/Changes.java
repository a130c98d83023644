package org.cloister.vault.internal.fs;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.disk.Temporary;
import org.cloister.vault.internal.disk.VaultLocks;
import org.cryptomator.cryptofs.common.Constants;
import org.jspecify.annotations.Nullable;

/** Everything that alters the tree or opens a file, one at a time. Paths are absolute and normal; no link is followed. */
final class Changes {
    private final Path vault;
    private final Names names;
    private final Contents contents;
    private final Tree tree;
    private final @Nullable CloisterException readOnlyBecause;
    private final Observed observed;
    private final Turns turns;
    private final OpenFiles openFiles;
    private final Closeable use;
    private volatile @Nullable CloisterException suspendedBecause;

    Changes(
            Path vault,
            Names names,
            Contents contents,
            Tree tree,
            Observed observed,
            @Nullable CloisterException readOnlyBecause)
            throws IOException {
        VaultLocks locks = new VaultLocks(vault);
        this.observed = observed;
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

    void checkWritable() throws IOException {
        CloisterException refusal = readOnlyBecause != null ? readOnlyBecause : suspendedBecause;
        if (refusal != null) {
            throw new CloisterException(refusal.reason(), refusal.getMessage(), refusal);
        }
        contents.cipher().checkWritable();
    }

    synchronized FileChannel open(VaultPath path, OpenMode mode, FileAttribute<?>... attributes) throws IOException {
        if (mode.write()) {
            checkWritable();
            try (Closeable _ = turn(path)) {
                return openNow(path, mode, attributes);
            }
        }
        observed.by.used();
        try {
            return openNow(path, mode);
        } catch (CloisterException e) {
            requireDamage(e);
            return turns.readAgain(path, () -> turns.payloadOf(path), () -> openNow(path, mode));
        }
    }

    /** Reads from an open file, which another process may be changing in place. */
    int read(OpenFile file, ByteBuffer destination, long at) throws IOException {
        int start = destination.position();
        try {
            return file.read(destination, at);
        } catch (CloisterException e) {
            requireDamage(e);
            synchronized (this) {
                return turns.readAgain(
                        openFiles.nameOf(file), () -> file.stored().path(), () -> {
                            file.catchUpUnlessShorter();
                            return file.read(destination.position(start), at);
                        });
            }
        }
    }

    synchronized List<Path> openPaths() {
        return openFiles.names();
    }

    private FileChannel openNow(VaultPath path, OpenMode mode, FileAttribute<?>... attributes) throws IOException {
        Node node = mode.create() ? tree.find(path) : tree.get(path);
        if (node == null) {
            return create(path, mode, null, attributes);
        } else if (mode.createNew()) {
            throw exists(path);
        } else if (node.kind() != Kind.FILE) {
            node.requireSound(path);
            throw new FileSystemException(
                    path.toString(), null, node.kind() == Kind.LINK ? "is a link" : "is a folder");
        }
        OpenFile file = openFiles.at(node.payload());
        if (file == null && mode.truncate() && isDamaged(node, path)) {
            return create(path, mode, node, attributes);
        } else if (file == null) {
            file = new OpenFile(
                    contents,
                    vault,
                    ChunkFile.open(contents, node.requireSound(path).payload(), path));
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

    Replacement replace(VaultPath path, FileAttribute<?>... attributes) throws IOException {
        checkWritable();
        replaceable(path, Kind.FILE, true);
        try (Undo undo = new Undo()) {
            Temporary temporary =
                    undo.add(new Temporary(Disk.parentOf(slot(path).entry())));
            ChunkFile file = ChunkFile.stage(contents, temporary.path(), path, attributes);
            return undo.keep(new Replacement(this, path, temporary, new OpenFile(contents, vault, file)));
        }
    }

    void createLink(VaultPath path, String target, @Nullable FileTime modified, boolean replace) throws IOException {
        checkWritable();
        byte[] clear = Names.nfc(target).getBytes(UTF_8);
        if (clear.length == 0 || clear.length > Constants.MAX_SYMLINK_LENGTH) {
            throw new FileSystemException(path.toString(), null, "a link's target has 1 to 32,767 bytes");
        }
        replaceable(path, Kind.LINK, replace);
        try (Temporary payload = new Temporary(Disk.parentOf(slot(path).entry()))) {
            DurableFiles.create(payload.path(), contents.sealSingleChunk(clear));
            if (modified != null) {
                Files.setLastModifiedTime(payload.path(), modified);
            }
            install(payload.path(), Kind.LINK, path, replace);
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
        replaceable(path, Kind.FOLDER, false);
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
            Placement.place(payload.path(), Kind.FOLDER, slot, null);
            undo.cancel();
        }
        Placement.sync(slot, Kind.FOLDER);
    }

    /** Gives a synced payload its name, durably. */
    void install(Path payload, Kind kind, VaultPath path, boolean replace) throws IOException {
        checkWritable();
        Slot slot;
        synchronized (this) {
            try (Closeable _ = turn(path)) {
                slot = slot(path);
                Node replaced = replaceable(path, kind, replace);
                openFiles.unlink(replaced, () -> Placement.place(payload, kind, slot, replaced));
            }
        }
        Placement.sync(slot, kind);
    }

    /** An entry with a fault is only unlinked: whatever it may lead to is left alone. */
    synchronized void delete(VaultPath path) throws IOException {
        checkWritable();
        try (Closeable _ = turn(path)) {
            deleteNow(path);
        }
    }

    private void deleteNow(VaultPath path) throws IOException {
        Node node = tree.get(notRoot(path));
        List<Path> litter = litterOfEmptyFolder(node, path);
        removeTwins(node);
        openFiles.unlink(node, () -> {
            Placement.remove(node.entry(), node.payload());
            return node.payload();
        });
        deleteAll(litter);
    }

    /** As POSIX's rename: a folder replaces only an empty folder, and a file or link only a file or link. */
    synchronized void move(VaultPath from, VaultPath to, boolean replace) throws IOException {
        checkWritable();
        try (Closeable _ = turn(from, to)) {
            moveNow(from, to, replace);
            openFiles.renamed(from, to);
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
        Node replaced = replaceable(to, node.kind(), replace);
        Slot slot = slot(to);
        List<Path> litter = replaced == null ? List.of() : litterOfEmptyFolder(replaced, to);
        removeTwins(node);
        if (replaced != null) {
            removeTwins(replaced);
        }
        openFiles.move(node, () -> openFiles.unlink(replaced, () -> Placement.move(node, slot, replaced)));
        deleteAll(litter);
    }

    /** Where to set a node's times or permissions, once nothing is left to write that would change them again. */
    synchronized Path prepareForAttributes(VaultPath path) throws IOException {
        checkWritable();
        Node node = tree.get(path).requireSound(path);
        OpenFile file = openFiles.at(node.payload());
        if (file != null) {
            file.settle();
        }
        return node.attributesPath();
    }

    synchronized void settle(VaultPath path) throws IOException {
        for (OpenFile file : openFiles.writtenAs(path)) {
            file.settle();
        }
    }

    synchronized void close() throws IOException {
        try (use) {
            openFiles.closeAll();
        }
    }

    private Closeable turn(VaultPath first, VaultPath... others) throws IOException {
        observed.by.used();
        return turns.take(first, others);
    }

    private static void requireDamage(CloisterException e) throws CloisterException {
        if (e.reason() != Reason.DAMAGED) {
            throw e;
        }
    }

    /** The file gets its name only once it has its header, so that no reader meets it without one. */
    private FileChannel create(VaultPath path, OpenMode mode, @Nullable Node replaced, FileAttribute<?>... attributes)
            throws IOException {
        Slot slot = slot(path);
        try (Temporary temporary = new Temporary(Disk.parentOf(slot.entry()));
                Undo undo = new Undo()) {
            ChunkFile file = undo.add(ChunkFile.create(contents, temporary.path(), path, attributes));
            Path payload = Placement.place(temporary.path(), Kind.FILE, slot, replaced);
            file.stored().movedTo(payload);
            return undo.keep(channel(new OpenFile(contents, vault, file), path, payload, mode));
        }
    }

    private FileChannel channel(OpenFile file, VaultPath path, Path payload, OpenMode mode) throws IOException {
        openFiles.retain(file, path, payload, mode.write());
        return new VaultChannel(this, file, mode);
    }

    synchronized void release(OpenFile file, OpenMode mode) throws IOException {
        observed.by.used();
        try (Closeable _ = () -> openFiles.release(file, mode.write())) {
            if (mode.write() && openFiles.needsRescue(file)) {
                observed.run(() -> rescue(file, VaultPath.cast(openFiles.nameOf(file))));
            }
        }
    }

    /** Keeps a file beside what took its place, or in the root if its folder has gone too. */
    private void rescue(OpenFile file, VaultPath path) throws IOException {
        Path folder = requireNonNull(path.getParent());
        Path kept = (Files.isDirectory(folder) ? folder : path.getFileSystem().getPath("/"))
                .resolve(MadeUpNames.forRescued(path.name()));
        try (Replacement copy = replace(VaultPath.cast(kept));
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
            ChunkFile.open(contents, node.requireSound(path).payload(), path).close();
            return false;
        } catch (CloisterException e) {
            return e.reason() == Reason.DAMAGED;
        }
    }

    private Slot slot(VaultPath path) throws IOException {
        if (notRoot(path).name().getBytes(UTF_8).length > Names.MAX_NAME_BYTES) {
            throw new FileSystemException(path.toString(), null, "File name too long");
        }
        return names.slot(tree.folder(requireNonNull(path.getParent())), path.name());
    }

    /** What has the name now, if that may give way. Something that is still syncing may not: it would be lost unseen. */
    private @Nullable Node replaceable(VaultPath path, Kind kind, boolean replace) throws IOException {
        Node node = tree.find(path);
        if (node == null) {
            return null;
        } else if (!replace) {
            throw exists(path);
        } else if (node.fault() != null && node.fault().reason() == Reason.SYNCING) {
            throw node.fault().at(path);
        } else if ((node.kind() == Kind.FOLDER) != (kind == Kind.FOLDER)) {
            throw new FileSystemException(
                    path.toString(), null, kind == Kind.FOLDER ? "is not a folder" : "is a folder");
        }
        return node;
    }

    /** What goes with a sound folder, innermost first. It is noted before the check, so no late arrival is among it. */
    private List<Path> litterOfEmptyFolder(Node node, VaultPath path) throws IOException {
        if (node.folder() == null || node.fault() != null) {
            return List.of();
        }
        List<Path> litter = new ArrayList<>(Disk.children(node.folder().stored()));
        if (!tree.scan(node.folder()).isEmpty()) {
            throw new DirectoryNotEmptyException(path.toString());
        }
        litter.add(node.folder().stored());
        return litter;
    }

    private static void deleteAll(List<Path> litter) throws IOException {
        for (int i = 0; i < litter.size() - 1; i++) {
            Disk.deleteTree(litter.get(i));
        }
        if (!litter.isEmpty() && Disk.children(litter.getLast()).isEmpty()) {
            Files.delete(litter.getLast());
        }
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

    private static FileAlreadyExistsException exists(VaultPath path) {
        return new FileAlreadyExistsException(path.toString(), null, "already exists in the vault");
    }
}
