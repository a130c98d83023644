package org.cloister.vault.internal.usecase.files;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.OwnerOnly;
import org.cloister.crypto.internal.storage.Renames;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.disk.Temporary;
import org.cloister.vault.internal.disk.Writeback;

/** Writes a local file of any size so that it appears whole or not at all, and an old one stays until then (R8). */
public final class OutputFile {
    /** Writes the whole content, or throws. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private OutputFile() {}

    /**
     * Creates or replaces a regular file. As with {@code cp}, a link to a file is followed, and an old file's group and
     * permissions are kept.
     *
     * @param isSecret whether a new file is for its owner's eyes alone
     */
    public static void write(Path file, boolean isSecret, Content content) throws IOException {
        boolean replaces = Files.exists(file);
        if (!replaces && Files.isSymbolicLink(file)) {
            // It may be what keeps cleartext off this disk, so it is not replaced; or a trap, so it is not followed.
            throw CloisterException.invalidInput(
                    file + " is a link that leads to no file. Name the file itself, or remove the link.");
        }
        Path target = replaces ? file.toRealPath() : file;
        Path folder = Disk.parentOf(target);
        if (!Files.isDirectory(folder)) {
            throw new NoSuchFileException(folder.toString());
        } else if (!Files.isWritable(folder) || (replaces && !Files.isWritable(target))) {
            throw new AccessDeniedException(file.toString());
        }
        try (Temporary temporary = new Temporary(folder)) {
            fill(temporary.path(), isSecret || replaces, content);
            if (replaces) {
                OwnerOnly.shareLike(temporary.path(), target);
            }
            Renames.rename(temporary.path(), target);
        }
        DurableFiles.syncFolder(folder);
    }

    private static void fill(Path file, boolean isPrivate, Content content) throws IOException {
        try (FileChannel channel = isPrivate ? OwnerOnly.createFile(file) : FileChannel.open(file, WRITE, CREATE_NEW);
                Writeback writeback = new Writeback(file);
                WriteBehind out = new WriteBehind(channel, writeback)) {
            content.writeTo(out);
            out.finish();
            channel.force(true);
        }
    }
}
