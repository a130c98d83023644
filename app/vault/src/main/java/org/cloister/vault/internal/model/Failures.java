package org.cloister.vault.internal.model;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.disk.Disk;

/** Words for the failures that {@code java.nio} reports with a path alone, or as the operating system puts them. */
public final class Failures {
    private Failures() {}

    /** A sentence for the user. It may hold text from storage. */
    public static String describe(IOException failure) {
        if (Disk.isFull(failure)) {
            return "Disk full. Free some space and try again.";
        }
        if (failure instanceof FileSystemException named && "Read-only file system".equals(named.getReason())) {
            return named.getFile()
                    + " is on a read-only disk, so it cannot be changed. Make the disk writable and try again.";
        }
        if (failure instanceof CloisterException) {
            boolean isFull = failure.getCause() instanceof IOException cause && Disk.isFull(cause);
            return (isFull ? "Disk full. " : "") + failure.getMessage();
        }
        String message = failure instanceof FileSystemException named
                ? named.getFile() + ": " + requireNonNullElse(named.getReason(), reasonOf(named))
                : requireNonNullElse(
                        failure.getMessage(),
                        "Reading or writing failed: " + failure.getClass().getSimpleName());
        return message.endsWith(".") ? message : message + ".";
    }

    private static String reasonOf(FileSystemException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException _ -> "already exists";
            case NotDirectoryException _ -> "not a folder";
            case DirectoryNotEmptyException _ -> "the folder is not empty";
            default -> "cannot be used";
        };
    }
}
