package org.cloister.vault.internal.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.jspecify.annotations.Nullable;

/** Reading, listing and deleting in storage that may hold anything. {@code DurableFiles} does the writing. */
public final class Disk {
    private static final Pattern FULL = Pattern.compile("No space left|Disk quota|not enough space|out of disk space");

    private Disk() {}

    public static Path parentOf(Path path) {
        return requireNonNull(path.toAbsolutePath().getParent());
    }

    /**
     * Reads a file that ought to be small, without following a link or blocking on a pipe.
     *
     * @return empty if it is longer than the limit or is no regular file
     */
    public static Optional<byte[]> readSmall(Path file, int limit) throws IOException {
        if (!Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS)
                .isRegularFile()) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file, NOFOLLOW_LINKS)) {
            return Optional.of(in.readNBytes(limit + 1)).filter(bytes -> bytes.length <= limit);
        }
    }

    /** The attributes of the path itself, POSIX ones where storage has them; null if nothing is there. */
    public static @Nullable BasicFileAttributes stat(Path path) throws IOException {
        try {
            return isPosix(path)
                    ? Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS)
                    : Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    public static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    /** A folder's children, in the order of their names. */
    public static List<Path> children(Path folder) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            stream.forEach(children::add);
        } catch (DirectoryIteratorException e) {
            throw new IOException(
                    "Cannot list " + folder + ": "
                            + requireNonNull(e.getCause()).getMessage(),
                    e);
        }
        Collections.sort(children);
        return children;
    }

    public static String nameOf(Path path) {
        return String.valueOf(path.getFileName());
    }

    /** Deletes a file or a tree if it is there, following no link. */
    public static void deleteTree(Path path) throws IOException {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
        } else {
            Files.deleteIfExists(path);
        }
    }

    /** Java gives no error number, so this goes by the system's message, in English. */
    public static boolean isFull(IOException e) {
        String reason = e instanceof FileSystemException named ? named.getReason() : e.getMessage();
        return !(e instanceof CloisterException)
                && reason != null
                && FULL.matcher(reason).find();
    }
}
