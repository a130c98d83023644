package org.cloister.vault.internal.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;
import org.cryptomator.cryptofs.common.Constants;
import org.jspecify.annotations.Nullable;

/**
 * A vault's folders by id and by their place in {@code d/}, whether or not a path leads to them. It is for those who
 * move a whole tree to new keys, or look for what has fallen out of one.
 */
public final class ContentFolders {
    private final VaultFileSystem vault;

    public ContentFolders(VaultFileSystem vault) {
        this.vault = vault;
    }

    /** Every content folder in storage, under whichever name key. */
    public List<Path> all() throws IOException {
        List<Path> folders = new ArrayList<>();
        for (Path shard : foldersIn(vault.storage().resolve(Constants.DATA_DIR_NAME), "[A-Z2-7]{2}")) {
            folders.addAll(foldersIn(shard, "[A-Z2-7]{30}"));
        }
        return folders;
    }

    /** Where the entries of the folder with this id are, or would be. The root's id is empty. */
    public Path locate(String id) {
        return vault.names().folder(id, null).stored();
    }

    /** The id of a sound folder. */
    public String idOf(Path folder) throws IOException {
        return vault.tree().folder(vault.itself(folder)).id();
    }

    /** The ids of the root and of each folder from there to this one, which must all be sound. */
    public List<String> idsAlong(Path folder) throws IOException {
        List<String> ids = new ArrayList<>();
        for (Folder each = vault.tree().folder(vault.itself(folder)); each != null; each = each.parent()) {
            ids.add(each.id());
        }
        return ids.reversed();
    }

    /** A content folder's id, if it belongs to this name key and its {@code dirid.c9r} can be read. */
    public Optional<String> recoverId(Path contentFolder) throws IOException {
        Path backup = contentFolder.resolve(Constants.DIR_ID_BACKUP_FILE_NAME);
        if (contentFolder.equals(locate(Constants.ROOT_DIR_ID))) {
            return Optional.of(Constants.ROOT_DIR_ID);
        }
        try {
            return Files.exists(backup, NOFOLLOW_LINKS)
                    ? Optional.of(vault.contents().readLink(backup, backup))
                            .filter(id -> locate(id).equals(contentFolder))
                    : Optional.empty();
        } catch (CloisterException e) {
            return Optional.empty();
        }
    }

    /** The content folders that a path would still lead to if this entry were gone. It lists each of them. */
    public Set<Path> reachedWithout(Path entry) throws IOException {
        Path gone = vault.tree().get(vault.itself(entry)).payload();
        Set<Path> reached = new HashSet<>();
        Deque<Folder> next = new ArrayDeque<>(List.of(vault.tree().folder(vault.itself(vault.getPath("/")))));
        while (!next.isEmpty()) {
            Folder folder = next.remove();
            if (reached.add(folder.stored())) {
                for (Node node : vault.tree().scan(folder).values()) {
                    if (node.folder() != null
                            && node.fault() == null
                            && !node.payload().equals(gone)) {
                        next.add(node.folder());
                    }
                }
            }
        }
        return reached;
    }

    /** Makes a folder with this id. If its content folder is there already, the new folder holds what that does. */
    public void create(Path folder, String id, FileAttribute<?>... attributes) throws IOException {
        vault.changes().createFolder(vault.itself(folder), id, attributes);
    }

    /** Makes the root's content folder, if it is not there. */
    public void createRoot() throws IOException {
        Path backup = locate(Constants.ROOT_DIR_ID).resolve(Constants.DIR_ID_BACKUP_FILE_NAME);
        if (!Files.exists(backup, NOFOLLOW_LINKS)) {
            DurableFiles.write(backup, vault.contents().sealSingleChunk(new byte[0]));
        }
    }

    /**
     * A read-only file system whose root is this content folder. Close it before the vault.
     *
     * @param id null if it is lost: the entries then have made-up names, but can be read
     */
    public VaultFileSystem view(Path contentFolder, @Nullable String id) throws IOException {
        return new VaultFileSystem(
                vault, new Folder(Objects.requireNonNullElse(id, Folder.LOST_ID), contentFolder, null));
    }

    /** Deletes the content folder that has this id, with all its entries. */
    public void delete(String id) throws IOException {
        Path stored = locate(id);
        Disk.deleteTree(stored);
        deleteShardIfEmpty(stored);
    }

    /** Deletes the temporary files in the folder that has this id. Nobody else may be writing there. */
    public void deleteTemporaries(String id) throws IOException {
        for (Path child : Disk.children(locate(id))) {
            if (Disk.nameOf(child).matches("\\.[0-9a-f]{16}\\.tmp")) {
                Disk.deleteTree(child);
            }
        }
    }

    /** The id that a folder's entry holds, whether or not its contents are here. */
    public static Optional<String> linkedId(VaultFileSystem view, Path entry) throws IOException {
        return Optional.ofNullable(view.tree().get(view.itself(entry)).folder()).map(Folder::id);
    }

    /** Takes an entry of a view out of storage. A folder is only unlinked: its content folder stays. */
    public static void unlink(VaultFileSystem view, Path entry) throws IOException {
        view.changes().unlink(view.itself(entry));
    }

    /** Deletes a view's content folder if it has no entry left. */
    public static void deleteIfEmpty(VaultFileSystem view) throws IOException {
        Folder root = view.tree().folder(view.itself(view.getPath("/")));
        // Noted before the check, so that no late arrival is among it.
        List<Path> litter = Disk.children(root.stored());
        if (!view.tree().scan(root).isEmpty()) {
            return;
        }
        for (Path each : litter) {
            Disk.deleteTree(each);
        }
        if (Disk.children(root.stored()).isEmpty()) {
            Files.delete(root.stored());
            deleteShardIfEmpty(root.stored());
        }
    }

    /** It also makes the content folder's deletion durable: a power cut must not bring back files under old keys. */
    private static void deleteShardIfEmpty(Path contentFolder) throws IOException {
        Path shard = Disk.parentOf(contentFolder);
        DurableFiles.syncFolder(shard);
        if (Files.isDirectory(shard, NOFOLLOW_LINKS) && Disk.children(shard).isEmpty()) {
            Files.delete(shard);
        }
    }

    private static List<Path> foldersIn(Path parent, String shape) throws IOException {
        return Files.isDirectory(parent, NOFOLLOW_LINKS)
                ? Disk.children(parent).stream()
                        .filter(child -> Disk.nameOf(child).matches(shape) && Files.isDirectory(child, NOFOLLOW_LINKS))
                        .toList()
                : List.of();
    }
}
