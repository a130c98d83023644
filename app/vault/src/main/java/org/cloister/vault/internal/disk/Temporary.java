package org.cloister.vault.internal.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.cloister.crypto.internal.storage.DurableFiles;

/** A temporary name. Closing deletes whatever has not been renamed away from it. */
public final class Temporary implements Closeable {
    private final Path path;

    public Temporary(Path folder) {
        this.path = DurableFiles.temporaryIn(folder);
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        Disk.deleteTree(path);
    }
}
