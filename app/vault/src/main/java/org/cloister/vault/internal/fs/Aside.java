package org.cloister.vault.internal.fs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** The versions that stand beside an entry while a folder replaces it, under names that say what a crash has left. */
public final class Aside {
    private Aside() {}

    /** Where to build a copy that is to take this path. */
    public static Path unfinishedCopyFor(Path target) {
        return beside(target, "unfinished copy");
    }

    /** Moves the source into the target's place, and returns where the old target is now, for the caller to delete. */
    public static Path replace(Path source, Path target) throws IOException {
        Path old = Files.move(target, beside(target, "replaced"));
        try {
            Files.move(source, target);
        } catch (IOException e) {
            Files.move(old, target);
            throw e;
        }
        return old;
    }

    private static Path beside(Path path, String what) {
        return path.resolveSibling(
                "(" + what + " " + UUID.randomUUID().toString().substring(0, 8) + ")");
    }
}
