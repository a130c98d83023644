package org.cloister.vault.internal.usecase;

import com.google.common.collect.Streams;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cloister.crypto.internal.storage.Renames;

/** A folder that a sync client keeps, going by its name alone. */
public record SyncFolder(String name, Path path) {
    private static final String MY_DRIVE = "My Drive";
    private static final Pattern USUAL = Pattern.compile(
            "(Dropbox|OneDrive|Google ?Drive|My Drive|iCloud ?Drive|Nextcloud|ownCloud|Seafile|pCloudDrive"
                    + "|MEGA|MEGAsync|Box|Sync|Syncthing|Proton ?Drive)([ -].*)?");

    /** Those in the usual places under a user's home folder, by name. What cannot be read is left out. */
    public static List<SyncFolder> under(Path userHome) {
        return whole(userHome).map(SyncFolder::writablePart).toList();
    }

    /** The one that holds a real path, in any of its parts. */
    public static Optional<SyncFolder> around(Path place, Path userHome) {
        return whole(userHome).filter(folder -> folder.holds(place)).findFirst();
    }

    private static Stream<SyncFolder> whole(Path userHome) {
        SyncFolder iCloud =
                new SyncFolder("iCloud Drive", userHome.resolve("Library/Mobile Documents/com~apple~CloudDocs"));
        return Stream.of(
                        namedIn(userHome),
                        namedIn(userHome.resolve("Library/CloudStorage")),
                        List.of(iCloud),
                        onDriveLetters(userHome))
                .flatMap(List::stream)
                .filter(folder -> Files.isDirectory(folder.path))
                .sorted(Comparator.comparing(SyncFolder::name, String.CASE_INSENSITIVE_ORDER));
    }

    private boolean holds(Path place) {
        try {
            return place.startsWith(path.toRealPath());
        } catch (IOException _) {
            return false;
        }
    }

    /** On Windows, Google Drive takes a drive letter. */
    private static List<SyncFolder> onDriveLetters(Path userHome) {
        return Streams.stream(userHome.getFileSystem().getRootDirectories())
                .filter(drive -> Renames.isOnWindows(drive) && Files.isDirectory(drive.resolve(MY_DRIVE)))
                .map(drive -> new SyncFolder("Google Drive", drive))
                .toList();
    }

    /** Nothing can be made at the top of a Google Drive. */
    private SyncFolder writablePart() {
        return Files.isDirectory(path.resolve(MY_DRIVE)) ? new SyncFolder(name, path.resolve(MY_DRIVE)) : this;
    }

    private static List<SyncFolder> namedIn(Path parent) {
        try (Stream<Path> children = Files.list(parent)) {
            return children.map(child -> new SyncFolder(String.valueOf(child.getFileName()), child))
                    .filter(folder -> USUAL.matcher(folder.name).matches())
                    .toList();
        } catch (IOException | UncheckedIOException _) {
            return List.of();
        }
    }
}
