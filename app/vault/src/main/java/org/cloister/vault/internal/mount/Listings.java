package org.cloister.vault.internal.mount;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.VaultAttributes;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cryptomator.jfuse.api.DirFiller;
import org.cryptomator.jfuse.api.FileInfo;

/**
 * The folders that programs are listing. Each name goes with its attributes, which saves a request for each. Those are
 * read as they are handed over: the kernel takes them for current, and a listing can be older than a write.
 */
final class Listings {
    private static final List<String> DOTS = List.of(".", "..");
    /** A longer name makes older kernels fail the listing, and one that fills a page ends it early on any. */
    private static final int FUSE_NAME_MAX = 1024;

    private final VaultFileSystem files;
    private final KernelSizes sizes;
    private final Handles<List<String>> handles = new Handles<>();

    Listings(VaultFileSystem files, KernelSizes sizes) {
        this.files = files;
        this.sizes = sizes;
    }

    void open(FileInfo info) {
        handles.add(info, new ArrayList<>());
    }

    /** Gives as many as fit, from an offset on. libfuse makes one such call on a handle at a time. */
    void read(String path, DirFiller filler, long offset, FileInfo info) throws IOException {
        Path folder = files.getPath(path);
        List<String> names = handles.get(info);
        if (offset == 0 || names.isEmpty()) {
            List<Entry> entries = files.list(folder);
            names.clear();
            names.addAll(DOTS);
            entries.forEach(entry -> names.add(Disk.nameOf(entry.path())));
            names.removeIf(name -> name.getBytes(UTF_8).length > FUSE_NAME_MAX);
        }
        boolean fits = true;
        for (long next = offset + 1; fits && next <= names.size(); next++) {
            String name = names.get((int) next - 1);
            fits = next <= DOTS.size()
                    ? filler.fill(name, Stats::fillFolder, next, 0) == 0
                    : offer(files.find(folder.resolve(name)), filler, next);
        }
    }

    void close(FileInfo info) throws IOException {
        handles.remove(info);
    }

    private boolean offer(Optional<Entry> found, DirFiller filler, long next) {
        if (found.isEmpty()) {
            return true;
        }
        Path path = found.get().path();
        VaultAttributes attributes = found.get().attributes();
        String name = Disk.nameOf(path);
        long size = files.sizeForReaders(attributes);
        if (filler.fill(name, stat -> Stats.fill(stat, attributes, size), next, DirFiller.FUSE_FILL_DIR_PLUS) != 0) {
            return false;
        }
        sizes.told(path.toString(), size);
        return true;
    }
}
