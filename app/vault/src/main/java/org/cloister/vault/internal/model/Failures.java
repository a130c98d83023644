package org.cloister.vault.internal.model;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;

/** Words for the failures that {@code java.nio} reports with a path alone, or as the operating system puts them. */
public final class Failures {
    private static final Pattern FULL = Pattern.compile("No space left|Disk quota|not enough space|out of disk space");

    private Failures() {}

    /** A sentence for the user. It may hold text from storage. */
    public static String describe(IOException failure) {
        if (isDiskFull(failure)) {
            return "Disk full. Free some space and try again.";
        }
        if (failure instanceof FileSystemException named && "Read-only file system".equals(named.getReason())) {
            return named.getFile()
                    + " is on a read-only disk, so it cannot be changed. Make the disk writable and try again.";
        }
        if (failure instanceof CloisterException) {
            boolean isFull = failure.getCause() instanceof IOException cause && isDiskFull(cause);
            return (isFull ? "Disk full. " : "") + failure.getMessage();
        }
        String message = failure instanceof FileSystemException named
                ? named.getFile() + ": " + requireNonNullElse(named.getReason(), reasonOf(named))
                : requireNonNullElse(
                        failure.getMessage(),
                        "Reading or writing failed: " + failure.getClass().getSimpleName());
        return message.endsWith(".") ? message : message + ".";
    }

    /** Java gives no error number, so this goes by the system's message, in English. */
    public static boolean isDiskFull(IOException e) {
        String reason = e instanceof FileSystemException named ? named.getReason() : e.getMessage();
        return !(e instanceof CloisterException)
                && reason != null
                && FULL.matcher(reason).find();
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
