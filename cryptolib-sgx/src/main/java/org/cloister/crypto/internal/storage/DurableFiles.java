package org.cloister.crypto.internal.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Preamble;

/** Writes small files so that a crash or a full disk leaves the old file or the new one, whole. */
public final class DurableFiles {
    private static final SecureRandom RANDOM = new SecureRandom();

    /** The JDK copies what a channel is given to native memory, and keeps that much for the thread. */
    private static final int MOST_AT_ONCE = 1 << 20;

    private DurableFiles() {}

    /** The file survives a power cut once this returns. Missing folders are made. */
    public static void write(Path file, byte[] content) throws IOException {
        createFolders(folderOf(file));
        replace(file, content);
    }

    /** Reads a file that should hold one record. Of a longer file it gives just enough for no parser to accept it. */
    public static byte[] read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(Preamble.MAX_LENGTH + 1);
        }
    }

    public static Optional<byte[]> readIfPresent(Path file) throws IOException {
        try {
            return Optional.of(read(file));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** Makes a folder and those above it, each durably. */
    public static void createFolders(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Path parent = parentToCreateIn(folder);
            createFolders(parent);
            Files.createDirectories(folder);
            syncFolder(parent);
        }
    }

    /** Refuses a link in the place of a folder that Cloister writes in: storage would be choosing a path (R5). */
    public static void requireNoLink(Path folder) throws CloisterException {
        if (Files.isSymbolicLink(folder)) {
            throw CloisterException.damaged(folder + " is a link, which could lead anywhere on this machine."
                    + " Remove it, and put back the folder if there was one.");
        }
    }

    /** Deletes files, which is not durable until their folders are synced. A folder that has such a name stays. */
    public static void delete(Collection<Path> files) throws IOException {
        for (Path file : files) {
            if (!Files.isDirectory(file, NOFOLLOW_LINKS)) {
                Files.deleteIfExists(file);
            }
        }
    }

    /** Creates or replaces a file in a folder that exists. It survives a power cut once this returns. */
    public static void replace(Path file, byte[] content) throws IOException {
        replace(file, content, true);
        syncFolder(folderOf(file));
    }

    /** Writes and syncs a new file. Its name is not durable until its folder is synced. */
    public static void create(Path file, byte[] content) throws IOException {
        create(file, content, true);
    }

    public static void writeAll(FileChannel channel, byte[] content) throws IOException {
        for (int done = 0; done < content.length; ) {
            done += channel.write(ByteBuffer.wrap(content, done, Math.min(content.length - done, MOST_AT_ONCE)));
        }
    }

    /** An unused name in this folder that Cryptomator and our listings both ignore. */
    public static Path temporaryIn(Path folder) {
        return folder.resolve("." + HexFormat.of().toHexDigits(RANDOM.nextLong()) + ".tmp");
    }

    public static void syncFile(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
            channel.force(true);
        }
    }

    /**
     * Makes the renames in a folder durable, where the system can sync a folder at all. An interrupt waits until that is
     * done.
     */
    public static void syncFolder(Path folder) throws IOException {
        boolean interrupted = Thread.interrupted();
        try (FileChannel channel = FileChannel.open(folder, READ)) {
            channel.force(true);
        } catch (ClosedByInterruptException e) {
            syncFolder(folder);
        } catch (NoSuchFileException e) {
            // It has been removed since, and has no name left to lose.
        } catch (IOException e) {
            if (!Unsupported.explains(e)) {
                throw e;
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Puts the file in place by a rename, which the caller makes durable with {@link #syncFolder}. */
    static void replace(Path file, byte[] content, boolean sync) throws IOException {
        Path temporary = temporaryIn(folderOf(file));
        try {
            create(temporary, content, sync);
            Renames.rename(temporary, file);
        } catch (IOException e) {
            try {
                Files.deleteIfExists(temporary);
            } catch (IOException second) {
                e.addSuppressed(second);
            }
            throw e;
        }
    }

    /** On Windows, even a root can be missing. */
    static Path parentToCreateIn(Path missing) throws NoSuchFileException {
        Path parent = missing.toAbsolutePath().getParent();
        if (parent == null) {
            throw new NoSuchFileException(missing.toString(), null, "no such drive");
        }
        return parent;
    }

    private static void create(Path file, byte[] content, boolean sync) throws IOException {
        try (FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE)) {
            writeAll(channel, content);
            if (sync) {
                channel.force(true);
            }
        }
    }

    private static Path folderOf(Path path) {
        return Objects.requireNonNull(path.toAbsolutePath().getParent());
    }
}
