package org.cloister.vault.internal.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.jspecify.annotations.Nullable;

/** The steps of changing storage so that a crash or a full disk leaves the old state or the new one (R8). */
public final class Disk {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Pattern FULL = Pattern.compile("No space left|Disk quota|not enough space|out of disk space");

    private Disk() {}

    /** An unused name in this folder that Cryptomator and our listings both ignore. */
    public static Path temporaryIn(Path folder) {
        return folder.resolve("." + HexFormat.of().toHexDigits(RANDOM.nextLong()) + ".tmp");
    }

    public static Path parentOf(Path path) {
        return requireNonNull(path.toAbsolutePath().getParent());
    }

    /** Creates or replaces a small file, atomically and durably. */
    public static void replace(Path file, byte[] content) throws IOException {
        try (Temporary temporary = new Temporary(parentOf(file))) {
            create(temporary.path(), content);
            Files.move(temporary.path(), file, ATOMIC_MOVE, REPLACE_EXISTING);
        }
        syncFolder(parentOf(file));
    }

    /** Writes and syncs a new file. Its name is not durable until its folder is synced. */
    public static void create(Path file, byte[] content) throws IOException {
        try (FileChannel channel = FileChannel.open(file, WRITE, CREATE_NEW)) {
            for (ByteBuffer rest = ByteBuffer.wrap(content); rest.hasRemaining(); ) {
                channel.write(rest);
            }
            channel.force(true);
        }
    }

    public static void syncFile(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
            channel.force(true);
        }
    }

    public static void syncFolder(Path folder) {
        boolean interrupted = Thread.interrupted();
        try (FileChannel channel = FileChannel.open(folder, READ)) {
            channel.force(true);
        } catch (IOException ignored) {
            // Windows and many network file systems cannot sync a folder, and the change itself has been made.
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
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
