package org.cloister.vault.internal.fs;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloister.vault.internal.disk.Disk;
import org.cryptomator.cryptofs.common.Constants;

/** A name in storage, with iCloud's placeholder wrapping ({@code .NAME.icloud}) taken off. */
record StoredName(String name, boolean isPlaceholder) {
    private static final String PLACEHOLDER = ".icloud";
    private static final Pattern PAYLOAD = Pattern.compile("(dir|symlink|contents)([ .(_-].*)?\\.c9r.*");
    private static final Pattern LONG_NAME = Pattern.compile("name([ .(_-].*)?\\.c9s.*");
    private static final Pattern ID_BACKUP = Pattern.compile("dirid([ .(_-].*)?\\.c9r.*");

    static StoredName of(Path path) {
        String name = Disk.nameOf(path);
        return name.startsWith(".") && name.endsWith(PLACEHOLDER) && name.length() > PLACEHOLDER.length()
                ? new StoredName(name.substring(1, name.length() - PLACEHOLDER.length()), true)
                : new StoredName(name, false);
    }

    static Path placeholderOf(Path path) {
        return path.resolveSibling("." + Disk.nameOf(path) + PLACEHOLDER);
    }

    /** Whether it has the shape of an entry or a copy of one. Anything else in a content folder is litter. */
    boolean isEntry() {
        return !isTemporary() && (name.contains(Constants.CRYPTOMATOR_FILE_SUFFIX) || isShortened());
    }

    boolean isShortened() {
        return name.contains(Constants.DEFLATED_FILE_SUFFIX);
    }

    /** Whether it has the shape of {@code dirid.c9r} or a copy. By rare chance an encrypted name has too. */
    boolean isIdBackup() {
        return ID_BACKUP.matcher(name).matches();
    }

    /** Inside a holder: whether it is {@code name.c9s} or a copy. */
    boolean isLongName() {
        return !isPlaceholder && !isTemporary() && LONG_NAME.matcher(name).matches();
    }

    /** Inside a holder: the kind of payload that it is, or is a copy of. */
    Optional<Kind> payloadKind() {
        Matcher payload = PAYLOAD.matcher(name);
        return isTemporary() || !payload.matches()
                ? Optional.empty()
                : Arrays.stream(Kind.values())
                        .filter(kind -> kind.payloadName().startsWith(payload.group(1)))
                        .findAny();
    }

    private boolean isTemporary() {
        return name.startsWith(".") || name.endsWith(".tmp") || name.endsWith(".partial");
    }
}
