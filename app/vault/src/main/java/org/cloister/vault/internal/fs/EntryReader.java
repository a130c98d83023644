package org.cloister.vault.internal.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.cloister.vault.internal.disk.Disk;

/** Reads what one item of a content folder stands for: usually one node, and more if it holds conflict copies. */
final class EntryReader {
    /** What CryptoFS accepts. */
    private static final int MAX_ID_BYTES = 1000;

    private static final Fault NOT_DOWNLOADED = Fault.syncing("iCloud has not downloaded it");

    private final Names names;
    private final Contents contents;

    EntryReader(Names names, Contents contents) {
        this.names = names;
        this.contents = contents;
    }

    /** The nodes, all under the given name. The first has no {@code copyOf} if it is the original. */
    List<Node> read(Folder parent, Path entry, String name) throws IOException {
        BasicFileAttributes stored = Disk.stat(entry);
        if (stored == null) {
            return List.of();
        } else if (!stored.isDirectory()) {
            Node file = inspect(parent, new Node(name, Kind.FILE, entry, entry, stored, null, null, null));
            return List.of(
                    file.fault() == null && StoredName.of(entry).isShortened() ? file.with(Fault.NOT_A_FILE) : file);
        }
        try {
            return readHolder(parent, new Node(name, Kind.FOLDER, entry, entry, stored, null, null, null));
        } catch (NoSuchFileException e) {
            // Deleted or moved while we looked.
            return List.of();
        }
    }

    private List<Node> readHolder(Folder parent, Node holder) throws IOException {
        List<Path> children = Disk.children(holder.entry());
        List<Node> nodes = new ArrayList<>();
        for (Path child : children) {
            Optional<Kind> kind = StoredName.of(child).payloadKind();
            BasicFileAttributes stored = kind.isPresent() ? Disk.stat(child) : null;
            if (stored != null && !isStalePlaceholder(child)) {
                nodes.add(inspect(
                        parent,
                        new Node(holder.name(), kind.get(), holder.entry(), child, stored, null, null, holder.name())));
            }
        }
        if (nodes.isEmpty()) {
            return children.contains(holder.entry().resolve(Placement.BUSY_MARK))
                    ? List.of()
                    : List.of(holder.with(Fault.syncing("only its name has arrived")));
        }
        nodes.sort(Comparator.comparing((Node node) -> !isOriginal(node)).thenComparing(Node::kind));
        if (isOriginal(nodes.getFirst())) {
            nodes.set(0, nodes.getFirst().listedAs(holder.name(), null));
        }
        return nodes;
    }

    /** A placeholder beside the file that it stands for. */
    static boolean isStalePlaceholder(Path path) {
        StoredName name = StoredName.of(path);
        return name.isPlaceholder() && Files.exists(path.resolveSibling(name.name()), NOFOLLOW_LINKS);
    }

    private static boolean isOriginal(Node node) {
        return StoredName.of(node.payload()).name().equals(node.kind().payloadName());
    }

    private Node inspect(Folder parent, Node node) throws IOException {
        if (StoredName.of(node.payload()).isPlaceholder()) {
            return node.with(NOT_DOWNLOADED);
        } else if (!node.stored().isRegularFile()) {
            return node.with(Fault.NOT_A_FILE);
        } else if (node.kind() == Kind.FOLDER) {
            return inspectFolder(parent, node);
        }
        return contents.isPossibleLength(node.stored().size())
                ? node
                : node.with(Fault.CUT_SHORT.unlessArriving(node.stored()));
    }

    private Node inspectFolder(Folder parent, Node node) throws IOException {
        String id = new String(Disk.readSmall(node.payload(), MAX_ID_BYTES).orElse(new byte[0]), UTF_8);
        if (id.isEmpty()) {
            // The empty id is the root's.
            Fault noId = Fault.damaged("its dir.c9r holds no folder id");
            return node.with(node.stored().size() == 0 ? noId.unlessArriving(node.stored()) : noId);
        } else if (parent.isWithin(id)) {
            return node.with(Fault.CYCLE);
        }
        return withContentFolder(node, names.folder(id, parent));
    }

    static Node withContentFolder(Node node, Folder folder) throws IOException {
        BasicFileAttributes shard = Disk.stat(Disk.parentOf(folder.stored()));
        BasicFileAttributes stored = shard != null && shard.isDirectory() ? Disk.stat(folder.stored()) : shard;
        if (stored != null && stored.isDirectory()) {
            return new Node(
                    node.name(), Kind.FOLDER, node.entry(), node.payload(), stored, folder, null, node.copyOf());
        }
        Fault fault = stored == null ? Fault.NO_CONTENT_FOLDER : Fault.NOT_A_FILE;
        return new Node(
                node.name(), Kind.FOLDER, node.entry(), node.payload(), node.stored(), folder, fault, node.copyOf());
    }
}
