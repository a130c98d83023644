package org.cloister.vault.internal.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.cloister.vault.internal.disk.Disk;
import org.jspecify.annotations.Nullable;

/** Finds paths in storage. It follows no link, writes nothing, and sees other processes' changes at once. */
final class Tree {
    private static final int CACHED_FOLDERS = 10_000;
    /** As much of an encrypted name as any has, and so as much as all its conflict copies share. */
    private static final int SHARED_PREFIX = 22;

    private final Names names;
    private final EntryReader reader;
    private final Folder root;
    private final @Nullable Guard guard;
    private final Cache<Step, Known> folders =
            CacheBuilder.newBuilder().maximumSize(CACHED_FOLDERS).build();

    /** By content folder: where its last listing found each made-up name. Without it, each use would list again. */
    private final Cache<Path, Map<String, Node>> madeUp =
            CacheBuilder.newBuilder().maximumSize(CACHED_FOLDERS).build();

    private record Step(String parentId, String name) {}

    /** Holds while the {@code dir.c9r} that it came from is unchanged. */
    private record Known(String id, Path stored, Path idFile, List<Object> version) {}

    Tree(Names names, Contents contents, Folder root, @Nullable Guard guard) {
        this.guard = guard;
        this.names = names;
        this.reader = new EntryReader(names, contents);
        this.root = root;
    }

    /** Null if nothing has that name. Its parent must be a sound folder. */
    @Nullable
    Node find(VaultPath path) throws IOException {
        VaultPath parent = path.getParent();
        if (parent != null) {
            return child(folder(parent), path);
        }
        BasicFileAttributes stored = Disk.stat(root.stored());
        if (stored == null || !stored.isDirectory()) {
            throw (stored == null ? Fault.NO_CONTENT_FOLDER : Fault.NOT_A_FILE).at(path);
        }
        return EntryReader.withContentFolder(
                new Node("", Kind.FOLDER, root.stored(), root.stored(), stored, root, null, null), root);
    }

    Node get(VaultPath path) throws IOException {
        return present(find(path), path);
    }

    static Node present(@Nullable Node node, VaultPath path) throws NoSuchFileException {
        if (node == null) {
            throw new NoSuchFileException(path.toString(), null, "no such file or folder in the vault");
        }
        return node;
    }

    Folder folder(VaultPath path) throws IOException {
        if (guard != null) {
            guard.refresh();
        }
        Folder folder = root;
        for (int depth = 0; depth < path.getNameCount(); depth++) {
            folder = step(folder, path, depth);
        }
        return folder;
    }

    Map<String, Node> list(VaultPath path) throws IOException {
        return scan(sound(get(path), path));
    }

    Map<String, Node> scan(Folder folder) throws IOException {
        Map<String, Node> nodes = scanStored(folder);
        return guard == null ? nodes : guard.checkAll(folder, nodes, name -> stored(folder, name));
    }

    /** The same, unchecked by a protected vault's ledger. */
    Map<String, Node> scanStored(Folder folder) throws IOException {
        Map<String, Node> nodes = FolderScan.of(names, reader, folder);
        Map<String, Node> renamed = Map.copyOf(Maps.filterKeys(nodes, MadeUpNames::mayBeOne));
        if (renamed.isEmpty()) {
            madeUp.invalidate(folder.stored());
        } else {
            madeUp.put(folder.stored(), renamed);
        }
        return nodes;
    }

    /** The conflict copies that listings leave out because they have this folder's id. */
    List<Node> twinsOf(Node node) throws IOException {
        Folder folder = node.folder();
        if (folder == null || folder.parent() == null) {
            return List.of();
        }
        String name = Disk.nameOf(node.entry());
        String prefix = name.substring(0, Math.min(SHARED_PREFIX, name.length()));
        List<Node> twins = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(
                folder.parent().stored(), entry -> Disk.nameOf(entry).startsWith(prefix))) {
            for (Path entry : entries) {
                twins.addAll(reader.read(folder.parent(), entry, node.name()));
            }
        }
        twins.removeIf(twin -> twin.folder() == null
                || !twin.folder().id().equals(folder.id())
                || twin.payload().equals(node.payload()));
        return twins;
    }

    private @Nullable Node child(Folder parent, VaultPath path) throws IOException {
        Node node = guard == null
                ? stored(parent, path.name())
                : guard.check(parent, path.name(), name -> stored(parent, name));
        if (node == null && !Files.isDirectory(parent.stored())) {
            throw Fault.NO_CONTENT_FOLDER.at(Disk.parentOf(path));
        }
        return node;
    }

    /** What storage has under a name, unchecked by a protected vault's ledger. */
    @Nullable
    Node stored(Folder parent, String name) throws IOException {
        Path entry = names.slot(parent, name).entry();
        List<Node> nodes = reader.read(parent, entry, name);
        if (nodes.isEmpty()) {
            nodes = reader.read(parent, StoredName.placeholderOf(entry), name);
        }
        if (!nodes.isEmpty() && nodes.getFirst().copyOf() == null) {
            return nodes.getFirst();
        }
        return MadeUpNames.mayBeOne(name) && Files.isDirectory(parent.stored()) ? findMadeUp(parent, name) : null;
    }

    /** Reads the entry afresh, with the original that it competes with, which may have become the same folder. */
    private @Nullable Node findMadeUp(Folder parent, String name) throws IOException {
        Map<String, Node> listed = madeUp.getIfPresent(parent.stored());
        Node last = listed == null ? null : listed.get(name);
        Node node = null;
        if (last != null) {
            Path original = last.copyOf() == null
                    ? last.entry()
                    : names.slot(parent, last.copyOf()).entry();
            node = FolderScan.of(
                            names,
                            reader,
                            parent,
                            Stream.of(original, last.entry()).distinct().toList())
                    .get(name);
        }
        return node != null ? node : scanStored(parent).get(name);
    }

    private Folder step(Folder parent, VaultPath path, int depth) throws IOException {
        Step step = new Step(parent.id(), path.name(depth));
        Known known = folders.getIfPresent(step);
        if (known != null
                && known.version().equals(versionOf(known.idFile()))
                && !parent.isWithin(known.id())
                && (guard == null || guard.leadsTo(parent, step.name(), known.id()))) {
            return new Folder(known.id(), known.stored(), parent);
        }
        Node node = child(parent, path.upTo(depth));
        if (node == null) {
            throw new NoSuchFileException(path.upTo(depth).toString(), null, "no such folder in the vault");
        }
        Folder folder = sound(node, path.upTo(depth));
        List<Object> version = versionOf(node.payload());
        // Reading the id again after its version closes the gap in which another process could have replaced it.
        Node again = child(parent, path.upTo(depth));
        if (again != null && again.folder() != null && again.folder().id().equals(folder.id()) && !version.isEmpty()) {
            folders.put(step, new Known(folder.id(), folder.stored(), node.payload(), version));
        }
        return folder;
    }

    private static Folder sound(Node node, VaultPath path) throws IOException {
        Folder folder = node.requireSound(path).folder();
        if (folder == null) {
            throw new NotDirectoryException(path.toString());
        }
        return folder;
    }

    private static List<Object> versionOf(Path file) {
        try {
            BasicFileAttributes stored = Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
            return List.of(
                    Objects.requireNonNullElse(stored.fileKey(), file), stored.lastModifiedTime(), stored.size());
        } catch (IOException e) {
            // Looking the folder up afresh says what is wrong.
            return List.of();
        }
    }
}
