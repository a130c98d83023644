package org.cloister.vault.internal.acl;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.Depth;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.Reserved;
import org.cloister.vault.internal.fs.VaultFileSystem;

/** What a path says before storage is asked. */
public final class Paths {
    private static final Pattern MADE_UP = Pattern.compile("\\((conflict|unnamed|rescued) [0-9a-f]{8}\\)");

    private Paths() {}

    /** An absolute path that means what it says: it has no {@code .} or {@code ..} to be resolved. */
    public static Path parse(VaultFileSystem vault, String text) throws CloisterException {
        Path path;
        try {
            path = vault.getPath("/", text);
        } catch (InvalidPathException e) {
            throw CloisterException.invalidInput("A path in a vault cannot hold a NUL character.");
        }
        if (!path.equals(path.normalize())) {
            throw CloisterException.invalidInput("A path cannot have . or .. in it here. Give it from the root.");
        }
        Depth.check(path);
        return path;
    }

    /** A sync client's conflict copy of the reserved folder is reserved too. */
    static boolean isReserved(Path path) {
        return path.toString().startsWith(Reserved.FOLDER);
    }

    /** Whether Cloister puts things there that have lost their rule. Such an entry never inherits. */
    public static boolean isStray(Path path, Kind kind) {
        return kind == Kind.FOLDER
                ? isLostAndFound(path)
                : MADE_UP.matcher(Disk.nameOf(path)).find();
    }

    /** A repair or a rekey takes a longer name if a file has the usual one. */
    static boolean isLostAndFound(Path path) {
        return path.getNameCount() == 1 && path.toString().startsWith("/lost+found");
    }
}
