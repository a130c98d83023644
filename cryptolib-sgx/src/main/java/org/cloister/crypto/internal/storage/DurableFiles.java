package org.cloister.crypto.internal.storage;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Writes small files so that a crash or a full disk leaves the old file or the new one, whole. */
public final class DurableFiles {
    private DurableFiles() {}

    /** The file survives a power cut once this returns. Missing folders are made. */
    public static void write(Path file, byte[] content) throws IOException {
        Path folder = folderOf(file);
        createFolders(folder);
        replace(file, content, true);
        syncFolder(folder);
    }

    public static Optional<byte[]> readIfPresent(Path file) throws IOException {
        try {
            return Optional.of(Files.readAllBytes(file));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** Makes a folder and those above it, each durably. */
    public static void createFolders(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Path parent = folderOf(folder);
            createFolders(parent);
            Files.createDirectories(folder);
            syncFolder(parent);
        }
    }

    /** Makes the renames in a folder durable. */
    public static void syncFolder(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder, READ)) {
            channel.force(true);
        } catch (AccessDeniedException e) {
            // Windows cannot open a folder, and journals its renames instead.
        }
    }

    /** Puts the file in place by a rename, which the caller makes durable with {@link #syncFolder}. */
    static void replace(Path file, byte[] content, boolean sync) throws IOException {
        String random = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        Path temporary = file.resolveSibling("." + random + ".tmp");
        try {
            try (FileChannel channel = FileChannel.open(temporary, CREATE_NEW, WRITE)) {
                for (ByteBuffer rest = ByteBuffer.wrap(content); rest.hasRemaining(); ) {
                    channel.write(rest);
                }
                if (sync) {
                    channel.force(true);
                }
            }
            Files.move(temporary, file, ATOMIC_MOVE);
        } catch (IOException e) {
            try {
                Files.deleteIfExists(temporary);
            } catch (IOException second) {
                e.addSuppressed(second);
            }
            throw e;
        }
    }

    private static Path folderOf(Path path) {
        return Objects.requireNonNull(path.toAbsolutePath().getParent());
    }
}
