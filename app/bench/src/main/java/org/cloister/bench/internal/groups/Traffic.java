package org.cloister.bench.internal.groups;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The bytes that have moved since a moment. */
final class Traffic {
    private static final Path COUNTERS = Path.of("/proc/self/io");

    private final Path folder;
    private final Set<Path> before;
    private final Optional<Long> read;
    private final Optional<Long> written;

    Traffic(Path folder) throws IOException {
        this.folder = folder;
        this.before = files(folder);
        this.read = counter("rchar");
        this.written = counter("wchar");
    }

    /** The size of the folder's new files, which is what a sync client would upload: records are written once. */
    long stored() throws IOException {
        long bytes = 0;
        for (Path file : files(folder)) {
            bytes += before.contains(file) ? 0 : Files.size(file);
        }
        return bytes;
    }

    /** All that this process has read, from anywhere, if the kernel keeps count. */
    Optional<Long> read() throws IOException {
        return counter("rchar").flatMap(now -> read.map(then -> now - then));
    }

    /** Likewise all that it has written. */
    Optional<Long> written() throws IOException {
        return counter("wchar").flatMap(now -> written.map(then -> now - then));
    }

    private static Set<Path> files(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return Set.of();
        }
        try (Stream<Path> files = Files.find(folder, Integer.MAX_VALUE, (_, found) -> found.isRegularFile())) {
            return files.collect(Collectors.toSet());
        }
    }

    private static Optional<Long> counter(String name) throws IOException {
        if (!Files.isReadable(COUNTERS)) {
            return Optional.empty();
        }
        return Files.readAllLines(COUNTERS).stream()
                .filter(line -> line.startsWith(name + ": "))
                .map(line -> Long.valueOf(line.substring(name.length() + 2)))
                .findFirst();
    }
}
