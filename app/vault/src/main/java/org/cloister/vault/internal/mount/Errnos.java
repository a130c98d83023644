package org.cloister.vault.internal.mount;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.NotLinkException;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.disk.BusyException;

/** Linux's error numbers, of which jfuse names only some, and which failure has which. */
final class Errnos {
    static final int EPERM = 1;
    static final int ENOENT = 2;
    static final int EIO = 5;
    static final int EACCES = 13;
    static final int EBUSY = 16;
    static final int EEXIST = 17;
    static final int ENOTDIR = 20;
    static final int EISDIR = 21;
    static final int EINVAL = 22;
    static final int ENFILE = 23;
    static final int EFBIG = 27;
    static final int ENOSPC = 28;
    static final int EROFS = 30;
    static final int ENAMETOOLONG = 36;
    static final int ENOTEMPTY = 39;
    static final int EILSEQ = 84;
    static final int ESTALE = 116;
    static final int EDQUOT = 122;

    /** Java keeps only the words of a system call's error. The last two are the vault's own. */
    private static final Map<String, Integer> BY_REASON = Map.of(
            "Operation not permitted", EPERM,
            "Too many open files", ENFILE,
            "File too large", EFBIG,
            "No space left on device", ENOSPC,
            "Read-only file system", EROFS,
            "File name too long", ENAMETOOLONG,
            "Disk quota exceeded", EDQUOT,
            "is a folder", EISDIR,
            "is not a folder", ENOTDIR);

    private Errnos() {}

    static int of(IOException failure) {
        return switch (failure) {
            case CloisterException _ -> EIO;
            case NoSuchFileException _ -> ENOENT;
            case AccessDeniedException _ -> EACCES;
            case BusyException _ -> EBUSY;
            case FileAlreadyExistsException _ -> EEXIST;
            case NotDirectoryException _ -> ENOTDIR;
            case NotLinkException _ -> EINVAL;
            case DirectoryNotEmptyException _ -> ENOTEMPTY;
            case FileSystemException named -> BY_REASON.getOrDefault(String.valueOf(named.getReason()), EIO);
            default -> BY_REASON.getOrDefault(String.valueOf(failure.getMessage()), EIO);
        };
    }
}
