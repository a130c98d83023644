package org.cloister.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Folder trees, to make and to compare. */
final class Trees {
    static final int CHUNK = 32 * 1024;

    private Trees() {}

    /** Makes a tree with awkward names, sizes around a chunk, links and an old time. */
    static Path sample(Path root) throws IOException {
        Path inner = Files.createDirectories(root.resolve(Person.MARKER + " folder/Grüße 日本"));
        Files.createDirectory(root.resolve("empty"));
        for (int size : new int[] {0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 70 * CHUNK + 5}) {
            Files.write(inner.resolve("size-" + size), random(size));
        }
        Files.writeString(root.resolve("long-" + "n".repeat(200)), Person.MARKER);
        Path old = Files.writeString(root.resolve(Person.MARKER + ".txt"), (Person.MARKER + " text\n").repeat(100));
        Files.setLastModifiedTime(old, FileTime.from(Instant.parse("2001-02-03T04:05:06Z")));
        Files.createSymbolicLink(root.resolve("link"), old.getFileName());
        Files.createSymbolicLink(root.resolve("dangling"), Path.of("../" + Person.MARKER));
        return root;
    }

    static byte[] random(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    /** Each path's kind, and a file's time and content or a link's target. */
    static Map<Path, String> describe(Path root) throws IOException {
        Map<Path, String> tree = new TreeMap<>();
        for (Path path : below(root)) {
            tree.put(
                    root.relativize(path),
                    Files.isSymbolicLink(path)
                            ? "link to " + Files.readSymbolicLink(path)
                            : Files.isDirectory(path)
                                    ? "folder"
                                    : Files.getLastModifiedTime(path).toMillis() + " "
                                            + Arrays.hashCode(Files.readAllBytes(path)));
        }
        return tree;
    }

    /** The paths whose name or content holds this text, in UTF-8 or UTF-16. */
    static List<Path> holding(Path root, String text) throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path path : below(root)) {
            String content = Files.isRegularFile(path)
                    ? Files.readString(path, ISO_8859_1).replace("\0", "")
                    : "";
            if (root.relativize(path).toString().contains(text) || content.contains(text)) {
                found.add(path);
            }
        }
        return found;
    }

    static Path largestFile(Path root) throws IOException {
        return below(root).stream()
                .filter(Files::isRegularFile)
                .max(Comparator.comparingLong(path -> path.toFile().length()))
                .orElseThrow();
    }

    static List<Path> below(Path root) throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            return tree.skip(1).sorted().toList();
        }
    }
}
