package org.cloister.vault.internal.fs;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.cloister.crypto.internal.record.Id;

/** Seeded data, and ways to look at storage and to damage it. */
public final class Fixtures {
    private Fixtures() {}

    public static byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    /** Each path below a folder, with a file's hash or a link's target. */
    public static Map<String, String> snapshot(Path dir) throws IOException {
        Map<String, String> tree = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(dir)) {
            for (Path path : paths.skip(1).toList()) {
                String what = Files.isSymbolicLink(path)
                        ? "-> " + Files.readSymbolicLink(path)
                        : Files.isDirectory(path)
                                ? "folder"
                                : Id.hash(Files.readAllBytes(path)).toString();
                tree.put(dir.relativize(path).toString(), what);
            }
        }
        return tree;
    }

    /** Cuts a file, long enough ago that no download can still be under way. */
    public static void cut(Path file, long length) throws IOException {
        halfWrite(file, length);
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofHours(1))));
    }

    /** Leaves a file as a sync client does that is writing it in place. */
    public static void halfWrite(Path file, long length) throws IOException {
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
            channel.truncate(length);
        }
    }

    public static void flip(Path file, int index) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[index] ^= 1;
        Files.write(file, bytes);
    }
}
