package org.cloister.crypto.internal.storage;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;

/** Anyone who can write to a synced folder can fill it. A reader refuses that before it runs out of memory. */
public final class Floods {
    private static final int MAX_FILES = 1_000_000;

    private Floods() {}

    /** The refusal of a folder that holds more than {@code excess}, such as "9 MiB of records". */
    public static CloisterException refusal(Path folder, String excess) {
        return CloisterException.damaged("The folder " + folder + " holds more than " + excess + ". Someone may have"
                + " flooded it: take away their access to storage, and delete what they added.");
    }

    /** All that a folder holds, which is nothing if it is not there. */
    static List<Path> list(Path folder) throws IOException {
        return list(folder, MAX_FILES);
    }

    /** A long listing is counted to its end before the rest of it is kept, so that refusing it takes little memory. */
    static List<Path> list(Path folder, int most) throws IOException {
        List<Path> found = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                if (found.size() == most || (found.size() == most / 10 && count(folder, most + 1) > most)) {
                    throw refusal(folder, String.format(Locale.ROOT, "%,d files", most));
                }
                found.add(file);
            }
        } catch (NoSuchFileException | NotDirectoryException e) {
            found.clear();
        } catch (DirectoryIteratorException e) {
            throw Objects.requireNonNull(e.getCause());
        }
        return found;
    }

    /** It looks at no more than {@code most} files. */
    static long count(Path folder, long most) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.limit(most).count();
        } catch (NoSuchFileException | NotDirectoryException e) {
            return 0;
        }
    }
}
