package org.cloister.vault.internal.usecase.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.Renames;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.model.OperatingSystem;

/** A local folder that entries of a vault are copied into. A vault can hold names that mean something else there. */
public final class LocalFolder {
    private static final int MAX_NAME_LENGTH = 255;

    /** Windows takes these for a path, a drive, a stream or a device, or drops their end. */
    private static final Pattern NOT_ON_WINDOWS = Pattern.compile(
            "(?is).*[\\\\:<>\"|?*\\x00-\\x1f].*|.*[. ]|(CON|CONIN\\$|CONOUT\\$|PRN|AUX|NUL|(COM|LPT)[0-9¹²³]) *(\\..*)?");

    private final Path folder;
    private Set<String> listed = Set.of();

    public LocalFolder(Path folder) {
        this.folder = folder;
    }

    /** Whether something here answers to a name from a vault. */
    public boolean has(String name) {
        return child(name).filter(path -> Files.exists(path, NOFOLLOW_LINKS)).isPresent();
    }

    /** Refuses an entry whose name is not that of one ordinary file here. */
    Path placeOf(Entry entry) throws CloisterException {
        return child(Disk.nameOf(entry.path()))
                .orElseThrow(() -> CloisterException.invalidInput("No file can have the name of " + entry.path()
                        + " on this system or in this locale. Get it under another name."));
    }

    /** Refuses an entry whose place is taken under another name, as that of {@code a} is by {@code A} on most disks. */
    void requireOwnPlace(Entry entry) throws IOException {
        String name = Disk.nameOf(entry.path());
        if (listed.contains(name) || !Files.isReadable(folder)) {
            return;
        }
        listed = Disk.children(folder).stream()
                .map(child -> Normalizer.normalize(Disk.nameOf(child), Normalizer.Form.NFC))
                .collect(toSet());
        if (!listed.contains(name)) {
            throw CloisterException.invalidInput("This disk cannot tell the name of " + entry.path()
                    + " from that of another file in " + folder + ". Get it under another name.");
        }
    }

    private Optional<Path> child(String name) {
        boolean fits = Renames.isOnWindows(folder)
                ? name.length() <= MAX_NAME_LENGTH
                        && !NOT_ON_WINDOWS.matcher(name).matches()
                : unixLengthOf(name) <= MAX_NAME_LENGTH;
        try {
            return fits
                    ? Optional.of(folder.resolve(name)).filter(child -> folder.equals(child.getParent()))
                    : Optional.empty();
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    private static int unixLengthOf(String name) {
        return OperatingSystem.current() == OperatingSystem.MACOS ? name.length() : name.getBytes(UTF_8).length;
    }
}
