package org.cloister.vault.internal.usecase.files;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.DurableFiles;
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
            if (replaces && Disk.isPosix(target)) {
                copyPermissions(target, temporary.path());
            }
            Files.move(temporary.path(), target, ATOMIC_MOVE, REPLACE_EXISTING);
        }
        DurableFiles.syncFolder(folder);
    }

    /** The group's permissions go with the group. Where that cannot be kept, the new file stays private. */
    private static void copyPermissions(Path from, Path to) throws IOException {
        PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
        PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        try {
            if (!view.readAttributes().group().equals(old.group())) {
                view.setGroup(old.group());
            }
        } catch (FileSystemException _) {
            return;
        }
        view.setPermissions(old.permissions());
    }

    private static void fill(Path file, boolean isPrivate, Content content) throws IOException {
        FileAttribute<?>[] permissions = isPrivate && Disk.isPosix(file)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                }
                : new FileAttribute<?>[0];
        try (FileChannel channel = FileChannel.open(file, Set.of(WRITE, CREATE_NEW), permissions);
                Writeback writeback = new Writeback(file);
                WriteBehind out = new WriteBehind(channel, writeback)) {
            content.writeTo(out);
            out.finish();
            channel.force(true);
        }
    }
}
