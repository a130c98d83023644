package org.cloister.crypto.internal.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.cloister.crypto.CloisterException;

/** Where a repair puts what it takes out of use in a vault's or a team's folder. Nothing there is ever replaced. */
public record SetAside(Path root) {
    public Path path() {
        return root.resolve("set-aside");
    }

    /** Moves a file or folder from below the root, with one rename. */
    public void move(Path item) throws IOException {
        Renames.rename(item, freePlaceFor(item));
        DurableFiles.syncFolder(path());
    }

    /** Keeps a file that is about to be replaced. It stays in place meanwhile, so that what it blocks stays blocked. */
    void preserve(Path file) throws IOException {
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            move(file);
            return;
        }
        Path copy = Files.copy(file, freePlaceFor(file), NOFOLLOW_LINKS);
        try (FileChannel channel = FileChannel.open(copy, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
        DurableFiles.syncFolder(path());
    }

    /** Undoes the move of a folder whose place is empty. Returns false if it is not here. */
    public boolean bringBack(Path folder) throws IOException {
        Path kept = path().resolve(nameOf(folder));
        Path parent = Objects.requireNonNull(folder.getParent());
        if (Files.isSymbolicLink(path()) || Files.isSymbolicLink(parent) || !Files.isDirectory(kept, NOFOLLOW_LINKS)) {
            return false;
        }
        DurableFiles.createFolders(parent);
        Renames.rename(kept, folder);
        DurableFiles.syncFolder(parent);
        return true;
    }

    private Path freePlaceFor(Path item) throws IOException {
        if (Files.exists(path(), NOFOLLOW_LINKS) && !Files.isDirectory(path(), NOFOLLOW_LINKS)) {
            throw CloisterException.invalidInput(path() + " is not a folder. Move it away, then repair again.");
        }
        DurableFiles.createFolders(path());
        Path place = path().resolve(nameOf(item));
        for (int n = 2; Files.exists(place, NOFOLLOW_LINKS); n++) {
            place = path().resolve(nameOf(item) + "." + n);
        }
        return place;
    }

    private String nameOf(Path item) {
        return root.relativize(item).toString().replace(root.getFileSystem().getSeparator(), "-");
    }
}
