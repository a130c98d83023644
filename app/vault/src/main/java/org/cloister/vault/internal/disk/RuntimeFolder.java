package org.cloister.vault.internal.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.cloister.vault.internal.model.OperatingSystem;

/** A local folder for this user alone, which all their processes find whatever their profile. It holds no data. */
public final class RuntimeFolder {
    private static final Path SHARED = Path.of("/tmp");
    private static final int TYPE_AND_PERMISSIONS = 0170777;
    private static final int PRIVATE_FOLDER = 0040700;

    private RuntimeFolder() {}

    /** Makes it if it is not there. */
    public static Path get() throws IOException {
        if (OperatingSystem.current() == OperatingSystem.WINDOWS) {
            // Not the temporary folder, which can differ between a user's sessions and shells.
            return Files.createDirectories(
                    Path.of(System.getProperty("user.home"), "AppData", "Local", "Cloister-run"));
        }
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        long user = new UnixSystem().getUid();
        Path folder = Files.createDirectories(
                (Files.isWritable(SHARED) ? SHARED : temporary).resolve("cloister-" + user),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        int mode = (int) Files.getAttribute(folder, "unix:mode", NOFOLLOW_LINKS);
        if (!Files.getAttribute(folder, "unix:uid", NOFOLLOW_LINKS).equals((int) user)
                || (mode & TYPE_AND_PERMISSIONS) != PRIVATE_FOLDER) {
            throw new IOException(folder + ", where Cloister keeps its locks, is not a folder of yours alone."
                    + " Have it removed, then try again.");
        }
        return folder;
    }
}
