package org.cloister.crypto.internal.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;

/** Tells "folders cannot be synced here" from a failure of the disk. Java gives no error number, only its text. */
final class Unsupported {
    /** EINVAL, ENOTSUP, ENOSYS, ENOTTY and EBADF, which network and FUSE file systems answer with. */
    private static final Pattern TEXTS =
            Pattern.compile("Invalid argument|not supported|not implemented|Inappropriate ioctl|Bad file descriptor");

    private Unsupported() {}

    /** Windows denies opening a folder at all, and a file system in Java's memory says that it is no file. */
    static boolean explains(IOException failure) {
        return failure instanceof AccessDeniedException
                || (failure instanceof FileSystemException named && "not a regular file".equals(named.getReason()))
                || TEXTS.matcher(String.valueOf(failure.getMessage())).find()
                || isWhatADeviceSays(failure);
    }

    /** The text is in the user's language. A device that cannot be synced gives it in the same one. */
    private static boolean isWhatADeviceSays(IOException failure) {
        try (FileChannel device = FileChannel.open(Path.of("/dev/null"))) {
            device.force(true);
            return false;
        } catch (IOException e) {
            return Objects.equals(e.getMessage(), failure.getMessage());
        }
    }
}
