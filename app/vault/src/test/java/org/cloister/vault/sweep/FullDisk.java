package org.cloister.vault.sweep;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Set;
import org.cloister.vault.sweep.TappedFileSystem.Change;

/** A disk that has room for so many operations that need it. Deleting, and renaming over a file, need none. */
final class FullDisk implements TappedFileSystem.Tap {
    private static final Set<Change> NEED_ROOM =
            Set.of(Change.CREATE, Change.WRITE, Change.WRITE_REST, Change.SYNC_FILE, Change.RENAME);

    private final int room;
    private int used;
    private String firstRefused;

    FullDisk(int room) {
        this.room = room;
    }

    @Override
    public void before(Change change, Path path) throws IOException {
        if (NEED_ROOM.contains(change) && ++used > room) {
            if (firstRefused == null) {
                firstRefused = change + " " + path;
            }
            throw new FileSystemException(path.toString(), null, "No space left on device");
        }
    }

    int used() {
        return used;
    }

    @Override
    public String toString() {
        return "disk full after " + room + " operations, at " + firstRefused;
    }
}
