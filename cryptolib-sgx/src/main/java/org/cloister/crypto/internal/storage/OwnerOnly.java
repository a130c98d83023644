package org.cloister.crypto.internal.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;

/**
 * Files and folders that only this user can read: by POSIX mode, or by an access control list as on Windows. A disk that
 * has neither, such as FAT, keeps nothing private.
 */
public final class OwnerOnly {
    private OwnerOnly() {}

    /** Makes a new file, and opens it for writing. */
    public static FileChannel createFile(Path file) throws IOException {
        FileAttribute<?>[] access = accessTo(file, false);
        FileChannel channel = FileChannel.open(file, Set.of(CREATE_NEW, WRITE), access);
        dropInherited(file, access);
        return channel;
    }

    /** Creates or replaces a small file with a key in it, in a folder that exists, as {@link DurableFiles#replace} does. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path folder = DurableFiles.parentToCreateIn(file);
        Path temporary = DurableFiles.temporaryIn(folder);
        try {
            try (FileChannel channel = createFile(temporary)) {
                DurableFiles.writeAll(channel, content);
                channel.force(true);
            }
            Renames.rename(temporary, file);
        } finally {
            Files.deleteIfExists(temporary);
        }
        DurableFiles.syncFolder(folder);
    }

    /** Makes a folder durably, unless it is there. Missing ones above it are made as usual. */
    public static void createFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Path parent = DurableFiles.parentToCreateIn(folder);
            DurableFiles.createFolders(parent);
            FileAttribute<?>[] access = accessTo(folder, true);
            Files.createDirectories(folder, access);
            dropInherited(folder, access);
            DurableFiles.syncFolder(parent);
        }
    }

    /** Closes a folder that exists to everyone else. */
    public static void restrictFolder(Path folder) throws IOException {
        for (FileAttribute<?> access : accessTo(folder, true)) {
            Files.setAttribute(folder, access.name(), access.value());
        }
    }

    /** Opens a private file to those who could use another. Where that cannot be done, it stays private. */
    public static void shareLike(Path file, Path model) throws IOException {
        if (has(model, "posix")) {
            copyMode(model, file);
        } else if (has(model, "acl")) {
            trySet(
                    file,
                    new Acl(Files.getFileAttributeView(model, AclFileAttributeView.class)
                            .getAcl()));
        }
    }

    /** The group's permissions go only with the group. */
    private static void copyMode(Path from, Path to) throws IOException {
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

    private static FileAttribute<?>[] accessTo(Path path, boolean isFolder) throws IOException {
        if (has(path, "posix")) {
            return new FileAttribute<?>[] {
                PosixFilePermissions.asFileAttribute(
                        PosixFilePermissions.fromString(isFolder ? "rwx------" : "rw-------"))
            };
        } else if (!has(path, "acl")) {
            return new FileAttribute<?>[0];
        }
        AclEntry mine = AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(
                        path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(user()))
                .setPermissions(AclEntryPermission.values())
                .setFlags(isFolder ? Set.of(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT) : Set.of())
                .build();
        return new FileAttribute<?>[] {new Acl(List.of(mine))};
    }

    /** With its domain. A new file's owner would not do: in an elevated process, that is the group of administrators. */
    private static String user() {
        return ProcessHandle.current().info().user().orElse(System.getProperty("user.name"));
    }

    /** Windows may add what the parent hands down to the list that something is created with. */
    private static void dropInherited(Path path, FileAttribute<?>... created) {
        for (FileAttribute<?> access : created) {
            if (access instanceof Acl acl) {
                trySet(path, acl);
            }
        }
    }

    private static void trySet(Path path, Acl acl) {
        try {
            Files.setAttribute(path, acl.name(), acl.value());
        } catch (IOException ignored) {
            // The disk has no such lists, or is a server's, which sets them itself.
        }
    }

    private static boolean has(Path path, String view) {
        return path.getFileSystem().supportedFileAttributeViews().contains(view);
    }

    private record Acl(List<AclEntry> entries) implements FileAttribute<List<AclEntry>> {
        @Override
        public String name() {
            return "acl:acl";
        }

        @Override
        public List<AclEntry> value() {
            return entries;
        }
    }
}
