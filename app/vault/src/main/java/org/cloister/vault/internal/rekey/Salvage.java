package org.cloister.vault.internal.rekey;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * Clears away what lies under retired keys, and loses nothing. A file goes only once the same bytes have been read back
 * from the present tree: from its own place, or else from {@code lost+found}. Former readers can forge files under
 * retired keys, so none is ever put in its own place. What cannot be read is left as it is.
 */
public final class Salvage {
    private static final String LOST_AND_FOUND = "/lost+found";

    private final VaultFileSystem present;
    private final Map<String, Path> presentFolders;
    private final Set<Path> visited = new HashSet<>();
    private final List<String> found = new ArrayList<>();

    public Salvage(VaultFileSystem present) throws IOException {
        this.present = present;
        this.presentFolders = FolderMap.of(present);
    }

    /** The paths of what has been put in {@code lost+found}. */
    public List<String> found() {
        return List.copyOf(found);
    }

    public void clear(VaultFileSystem retired) throws IOException {
        ContentFolders old = new ContentFolders(retired);
        ContentFolders current = new ContentFolders(present);
        Set<Path> others = new HashSet<>(old.all());
        visited.clear();
        for (Map.Entry<String, Path> folder : presentFolders.entrySet()) {
            others.remove(current.locate(folder.getKey()));
            clear(old, old.locate(folder.getKey()), folder.getKey(), folder.getValue());
        }
        for (Path stored : others.stream().sorted().toList()) {
            Path place = present.getPath("/", Disk.nameOf(Disk.parentOf(stored)) + Disk.nameOf(stored));
            clear(old, stored, old.recoverId(stored).orElse(null), place);
        }
    }

    /** The place is the folder's path in the present tree, or the one that it would have there. */
    private void clear(ContentFolders old, Path stored, @Nullable String id, Path place) throws IOException {
        if (!Files.isDirectory(stored) || !visited.add(stored)) {
            return;
        }
        try (VaultFileSystem view = old.view(stored, id)) {
            Transfer transfer = new Transfer(view, present);
            boolean isOurs = id != null;
            for (Entry entry : view.list(view.getPath("/"))) {
                Transfer.checkCancelled();
                // A folder's entry is not encrypted, so without an id nothing says whose it is.
                boolean mayBeOurs = id != null || entry.kind() != Kind.FOLDER;
                if (mayBeOurs && isSaved(entry, place, id != null && presentFolders.containsKey(id), old, transfer)) {
                    ContentFolders.unlink(view, entry.path());
                    isOurs = true;
                }
            }
            if (isOurs) {
                ContentFolders.deleteIfEmpty(view);
            }
        }
    }

    private boolean isSaved(Entry entry, Path place, boolean placeExists, ContentFolders old, Transfer transfer)
            throws IOException {
        Path own = place.resolve(Disk.nameOf(entry.path()));
        try {
            if (entry.kind() == Kind.FOLDER) {
                return isFolderSaved(entry, own, old, transfer.from());
            }
            if (entry.problem() == null && !(placeExists && transfer.isCopied(entry, own))) {
                keep(entry, own, transfer);
            }
            return entry.problem() == null;
        } catch (CloisterException e) {
            present.checkWritable(); // Only what is wrong with this one entry is passed over.
            return false;
        }
    }

    private boolean isFolderSaved(Entry entry, Path own, ContentFolders old, VaultFileSystem view) throws IOException {
        Optional<String> id = ContentFolders.linkedId(view, entry.path());
        if (id.isEmpty()) {
            return false;
        }
        if (presentFolders.containsKey(id.get())) {
            return true;
        }
        Path stored = old.locate(id.get());
        if (!Files.isDirectory(stored)) {
            return false; // Its contents are still to come, and this entry is all that names them.
        }
        clear(old, stored, id.get(), own);
        return !Files.exists(stored);
    }

    private void keep(Entry entry, Path own, Transfer transfer) throws IOException {
        Path folder = present.getPath("/");
        for (Path name : present.getPath(LOST_AND_FOUND + Disk.parentOf(own))) {
            folder = freeOrFolder(folder.resolve(name));
        }
        Path target = folder.resolve(Disk.nameOf(own));
        for (int n = 2; present.find(target).isPresent(); n++) {
            if (transfer.isCopied(entry, target)) {
                return;
            }
            target = folder.resolve(Disk.nameOf(own) + " (" + n + ")");
        }
        transfer.copy(entry, target, _ -> {});
        found.add(target.toString());
    }

    /** A folder of this name, made if need be; or of a like name, if something else has this one. */
    private Path freeOrFolder(Path wanted) throws IOException {
        Optional<Entry> there = present.find(wanted);
        if (there.isEmpty()) {
            return Files.createDirectory(wanted);
        }
        return there.get().kind() == Kind.FOLDER && there.get().problem() == null
                ? wanted
                : freeOrFolder(wanted.resolveSibling(Disk.nameOf(wanted) + " (folder)"));
    }
}
