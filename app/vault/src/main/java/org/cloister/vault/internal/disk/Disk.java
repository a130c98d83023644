package org.cloister.vault.internal.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.cloister.crypto.CloisterException;
import org.jspecify.annotations.Nullable;

/** Reading, listing and deleting in storage that may hold anything. {@code DurableFiles} does the writing. */
public final class Disk {
    /** A server keeps a rule for each of its files in one folder. */
    private static final int MAX_CHILDREN = 4_000_000;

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
        BasicFileAttributes stored = Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
        if (!stored.isRegularFile() || stored.size() > limit) {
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
        return children(folder, MAX_CHILDREN);
    }

    /** A large folder is counted before it is listed, so that refusing it takes little memory. */
    static List<Path> children(Path folder, int most) throws IOException {
        List<Path> children = new ArrayList<>();
        int uncounted = most / 32;
        if (!visit(folder, uncounted, children::add)) {
            children.clear();
            if (!visit(folder, most, _ -> {}) || !visit(folder, most, children::add)) {
                throw CloisterException.invalidInput(folder + " holds more than " + most
                        + " entries, which is too many to list. Move some of them elsewhere.");
            }
        }
        Collections.sort(children);
        return children;
    }

    /** Hands over at most so many children, and tells whether that was all. */
    private static boolean visit(Path folder, int most, Consumer<Path> visitor) throws IOException {
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            Iterator<Path> rest = stream.iterator();
            for (int left = most; left > 0 && rest.hasNext(); left--) {
                visitor.accept(rest.next());
            }
            return !rest.hasNext();
        } catch (DirectoryIteratorException e) {
            throw new IOException(
                    "Cannot list " + folder + ": "
                            + requireNonNull(e.getCause()).getMessage(),
                    e);
        }
    }

    /** Empty if no path has this text: it holds a NUL, or what the locale's encoding lacks. */
    public static Optional<Path> pathNamed(FileSystem system, String text) {
        try {
            return Optional.of(system.getPath(text));
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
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
}
