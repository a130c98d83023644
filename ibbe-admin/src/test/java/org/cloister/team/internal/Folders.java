package org.cloister.team.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a sync client or a backup does to a folder. */
public final class Folders {
    private Folders() {}

    /** Every file below a folder, by its path from there. */
    public static SortedMap<Path, byte[]> read(Path folder) throws IOException {
        SortedMap<Path, byte[]> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.put(folder.relativize(file), Files.readAllBytes(file));
            }
        }
        return files;
    }

    /** Leaves the folder with exactly these files. */
    public static void set(Path folder, Map<Path, byte[]> files) throws IOException {
        Files.createDirectories(folder);
        for (Path file : read(folder).keySet()) {
            Files.delete(folder.resolve(file));
        }
        for (Map.Entry<Path, byte[]> file : files.entrySet()) {
            put(folder.resolve(file.getKey()), file.getValue());
        }
    }

    public static void put(Path file, byte[] content) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, content);
    }

    /** What two folders come to once they have synced: each side's new files, less what either has deleted. */
    public static SortedMap<Path, byte[]> synced(
            Map<Path, byte[]> before, Map<Path, byte[]> one, Map<Path, byte[]> other) {
        SortedMap<Path, byte[]> files = new TreeMap<>(one);
        files.putAll(other);
        files.keySet()
                .removeIf(file -> before.containsKey(file) && !(one.containsKey(file) && other.containsKey(file)));
        return files;
    }
}
