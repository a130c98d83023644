package org.cloister.vault.internal.usecase.files;

import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.VaultAttributes;

/** Permissions for a copy: the source's, less the umask, and never such that its owner cannot use it. */
final class Permissions {
    private Permissions() {}

    static FileAttribute<?>[] forCopy(BasicFileAttributes source, Path destination) {
        if (!(source instanceof PosixFileAttributes posix)
                || (source instanceof VaultAttributes inVault && !inVault.isPosix())
                || !Disk.isPosix(destination)) {
            return new FileAttribute<?>[0];
        }
        Set<PosixFilePermission> permissions = new HashSet<>(posix.permissions());
        permissions.addAll(PosixFilePermissions.fromString(source.isDirectory() ? "rwx------" : "rw-------"));
        return new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(permissions)};
    }
}
