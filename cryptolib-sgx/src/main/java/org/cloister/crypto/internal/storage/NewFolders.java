package org.cloister.crypto.internal.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;

/** Checks the folder that a team or a vault is about to be made in. */
public final class NewFolders {
    /** What file managers leave in a folder that people see as empty, besides hidden files. */
    private static final Set<String> LITTER = Set.of("desktop.ini", "thumbs.db", "icon\r");

    private NewFolders() {}

    /**
     * Refuses a folder that holds someone's files. One that does not exist is vacant.
     *
     * @param what such as "A team"
     * @param leftovers the names that an interrupted attempt may have left
     */
    public static void requireVacant(Path folder, String what, Set<String> leftovers) throws IOException {
        if (Files.exists(folder) && !(Files.isDirectory(folder) && holdsOnly(folder, leftovers))) {
            throw CloisterException.invalidInput(
                    folder + " is not an empty folder. " + what + " needs a folder of its own: choose a new one.");
        }
    }

    private static boolean holdsOnly(Path folder, Set<String> leftovers) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .allMatch(name -> isLitter(name) || leftovers.contains(name));
        }
    }

    /** A placeholder is hidden too, but stands for a real file. */
    private static boolean isLitter(String name) {
        return (name.startsWith(".") && !name.endsWith(".icloud")) || LITTER.contains(name.toLowerCase(Locale.ROOT));
    }
}
