package org.cloister.vault.internal.rekey;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Progress;

/**
 * Builds a whole second tree under new keys, beside the first in the same folder, which it leaves as it is. Running it
 * again goes on where it stopped. Folders keep their ids, so that what arrives late can be traced to its folder.
 */
public final class Mirror {
    private final VaultFileSystem from;
    private final SequencedMap<String, Path> folders;
    private long totalBytes;
    private long totalFiles;
    private long bytes;
    private long files;

    /** Takes stock, and refuses a tree of which a part cannot be read: that part would be left behind. */
    public Mirror(VaultFileSystem from) throws IOException {
        this.from = from;
        this.folders = FolderMap.of(from);
        for (Path folder : folders.values()) {
            for (Entry entry : from.list(folder)) {
                if (entry.problem() != null) {
                    throw entry.problem();
                }
                totalFiles += entry.kind() == Kind.FOLDER ? 0 : 1;
                totalBytes += entry.kind() == Kind.FILE ? entry.attributes().size() : 0;
            }
        }
    }

    public Progress copyTo(VaultFileSystem to, Consumer<Progress> listener) throws IOException {
        new ContentFolders(to).createRoot();
        Transfer transfer = new Transfer(from, to);
        prune(transfer);
        for (Path folder : folders.values()) {
            for (Entry entry : from.list(folder)) {
                Transfer.checkCancelled();
                copy(entry, transfer, listener);
            }
        }
        // Last, since every new entry advances its folder's time.
        for (Path folder : folders.values()) {
            Files.setLastModifiedTime(to.getPath(folder.toString()), Files.getLastModifiedTime(folder));
        }
        return progress();
    }

    /** Deletes what {@link #copyTo} has built. */
    public void discard(VaultFileSystem to) throws IOException {
        ContentFolders built = new ContentFolders(to);
        for (String id : folders.sequencedKeySet().reversed()) {
            built.delete(id);
        }
    }

    private void copy(Entry entry, Transfer transfer, Consumer<Progress> listener) throws IOException {
        Path target = transfer.to().getPath(entry.path().toString());
        boolean isThere = transfer.to().find(target).isPresent();
        if (entry.kind() == Kind.FOLDER) {
            if (!isThere) {
                String id = new ContentFolders(from).idOf(entry.path());
                new ContentFolders(transfer.to()).create(target, id, Transfer.permissionsOf(entry));
            }
            return;
        }
        long before = bytes;
        if (!isThere) {
            transfer.copy(entry, target, batch -> {
                bytes += batch;
                listener.accept(progress());
            });
        }
        bytes = before + (entry.kind() == Kind.FILE ? entry.attributes().size() : 0);
        files++;
        listener.accept(progress());
    }

    /** Removes what an earlier run left half-written, or copied and has changed since. */
    private void prune(Transfer transfer) throws IOException {
        VaultFileSystem to = transfer.to();
        ContentFolders built = new ContentFolders(to);
        for (Map.Entry<String, Path> folder : FolderMap.of(to).reversed().entrySet()) {
            if (!folders.containsKey(folder.getKey())) {
                built.delete(folder.getKey());
                continue;
            }
            built.deleteTemporaries(folder.getKey());
            Path source = folders.get(folder.getKey());
            for (Entry copy : to.list(folder.getValue())) {
                Optional<Entry> original =
                        from.find(source.resolve(String.valueOf(copy.path().getFileName())));
                if (original.isEmpty() || !isCopyOf(original.get(), copy, transfer)) {
                    ContentFolders.unlink(to, copy.path());
                }
            }
        }
    }

    /** Storage sets times as it likes, so in a protected vault the bytes decide. */
    private boolean isCopyOf(Entry original, Entry copy, Transfer transfer) throws IOException {
        if (copy.problem() != null || copy.kind() != original.kind()) {
            return false;
        }
        return copy.kind() == Kind.FOLDER
                ? new ContentFolders(transfer.to())
                        .idOf(copy.path())
                        .equals(new ContentFolders(from).idOf(original.path()))
                : copy.attributes().size() == original.attributes().size()
                        && copy.attributes()
                                .lastModifiedTime()
                                .equals(original.attributes().lastModifiedTime())
                        && (from.scribe().isEmpty() || holdsSame(original, copy, transfer));
    }

    private static boolean holdsSame(Entry original, Entry copy, Transfer transfer) throws IOException {
        try {
            return transfer.isCopied(original, copy.path());
        } catch (CloisterException e) {
            return false; // If the fault is the original's, copying it again says so.
        }
    }

    private Progress progress() {
        return new Progress(bytes, totalBytes, files, totalFiles);
    }
}
