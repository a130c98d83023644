package org.cloister.vault.internal.fs;

import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.UserPrincipal;
import java.util.Set;

/** A node's kind and cleartext size. Its times, owner and permissions are the ciphertext's, and nothing vouches for them. */
public final class VaultAttributes implements PosixFileAttributes {
    private final Kind kind;
    private final long size;
    private final BasicFileAttributes stored;
    private final Path storedAt;
    private final boolean isDeduplicated;

    VaultAttributes(Node node, Contents contents) {
        this.kind = node.kind();
        this.stored = node.stored();
        this.storedAt = node.attributesPath();
        this.size = kind == Kind.FOLDER ? 0 : contents.sizeFor(stored.size());
        this.isDeduplicated = false;
    }

    private VaultAttributes(VaultAttributes link, Pointer pointer) {
        this.kind = Kind.FILE;
        this.stored = link.stored;
        this.storedAt = link.storedAt;
        this.size = pointer.size();
        this.isDeduplicated = true;
    }

    VaultAttributes pointingTo(Pointer pointer) {
        return new VaultAttributes(this, pointer);
    }

    /** Whether this file is stored as a {@link Pointer}. */
    public boolean isDeduplicated() {
        return isDeduplicated;
    }

    /** Differs after the entry has been replaced, even by one of the same size and time. It is never shared contents'. */
    public String stamp() {
        return stored.fileKey() + " " + stored.creationTime() + " " + stored.lastModifiedTime() + " " + size;
    }

    public Kind kind() {
        return kind;
    }

    /** Whether storage has owners and permissions. If not, asking for them is unsupported. */
    public boolean isPosix() {
        return stored instanceof PosixFileAttributes;
    }

    /** Whether a sync client has left a placeholder instead of downloading it. */
    public boolean isPlaceholder() {
        return StoredName.of(storedAt).isPlaceholder();
    }

    @Override
    public FileTime lastModifiedTime() {
        return stored.lastModifiedTime();
    }

    @Override
    public FileTime lastAccessTime() {
        return stored.lastAccessTime();
    }

    @Override
    public FileTime creationTime() {
        return stored.creationTime();
    }

    @Override
    public boolean isRegularFile() {
        return kind == Kind.FILE;
    }

    @Override
    public boolean isDirectory() {
        return kind == Kind.FOLDER;
    }

    @Override
    public boolean isSymbolicLink() {
        return kind == Kind.LINK;
    }

    @Override
    public boolean isOther() {
        return false;
    }

    @Override
    public long size() {
        return size;
    }

    /** The ciphertext file, or a folder's content folder. Two folders with one id have the same. */
    @Override
    public Path fileKey() {
        return storedAt;
    }

    @Override
    public UserPrincipal owner() {
        return posix().owner();
    }

    @Override
    public GroupPrincipal group() {
        return posix().group();
    }

    @Override
    public Set<PosixFilePermission> permissions() {
        return posix().permissions();
    }

    private PosixFileAttributes posix() {
        if (stored instanceof PosixFileAttributes posix) {
            return posix;
        }
        throw new UnsupportedOperationException("this vault's storage has no POSIX attributes");
    }
}
