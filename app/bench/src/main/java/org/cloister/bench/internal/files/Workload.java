package org.cloister.bench.internal.files;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.cloister.bench.internal.Stopwatch.seconds;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.EnumMap;
import java.util.Map;
import java.util.Random;
import org.cloister.bench.internal.Noise;
import org.cloister.bench.internal.Stopwatch.Work;

/** One round of large, random and small work in a folder of any file system. It checks every read, and leaves nothing. */
final class Workload {
    private static final int BLOCK = 4096;
    private static final int FILES_PER_FOLDER = 500;

    /** Makes the next read of a file go to whatever serves it. */
    interface Eviction {
        void evict(Path file) throws IOException;
    }

    private final Path root;
    private final Load load;
    private final Noise noise;
    private final long seed;
    private final Eviction cache;
    private final Map<Measure, Double> rates = new EnumMap<>(Measure.class);

    Workload(Path root, Load load, long seed, Eviction cache) {
        this.root = root;
        this.load = load;
        this.noise = new Noise(seed);
        this.seed = seed;
        this.cache = cache;
    }

    Map<Measure, Double> run() throws IOException {
        Path large = root.resolve("large");
        time(Measure.WRITE, load.bytes(), () -> noise.create(large, 0, load.bytes(), true));
        cache.evict(large);
        time(Measure.READ, load.bytes(), () -> noise.check(large, 0, load.bytes()));

        long[] blocks =
                new Random(seed).longs(load.count(), 0, load.bytes() / BLOCK).toArray();
        cache.evict(large);
        time(Measure.RANDOM_READ, blocks.length, () -> readBlocks(large, blocks, 0));
        time(Measure.RANDOM_WRITE, blocks.length, () -> writeBlocks(large, blocks, 1));
        cache.evict(large);
        readBlocks(large, blocks, 1);
        Files.delete(large);

        double seconds = time(Measure.SMALL_CREATE, load.count(), this::createSmall)
                + time(Measure.SMALL_LIST, load.count(), this::listSmall)
                + time(Measure.SMALL_READ, load.count(), this::readSmall)
                + time(Measure.SMALL_DELETE, load.count(), this::deleteSmall);
        rates.put(Measure.SMALL_FILES, load.count() / seconds);
        return rates;
    }

    private double time(Measure measure, long amount, Work work) throws IOException {
        double seconds = seconds(work);
        rates.put(measure, amount / seconds);
        return seconds;
    }

    private void readBlocks(Path file, long[] blocks, int shift) throws IOException {
        try (FileChannel in = FileChannel.open(file, READ)) {
            for (long block : blocks) {
                noise.check(in, block * BLOCK, block * BLOCK + shift, BLOCK);
            }
        }
    }

    private void writeBlocks(Path file, long[] blocks, int shift) throws IOException {
        try (FileChannel out = FileChannel.open(file, READ, WRITE)) {
            for (long block : blocks) {
                noise.write(out, block * BLOCK, block * BLOCK + shift, BLOCK);
            }
            out.force(true);
        }
    }

    private void createSmall() throws IOException {
        for (int i = 0; i < load.count(); i++) {
            if (i % FILES_PER_FOLDER == 0) {
                Files.createDirectory(folderOf(i));
            }
            noise.create(small(i), i, BLOCK, false);
        }
    }

    /** As {@code ls -l} does. */
    private void listSmall() throws IOException {
        long bytes = 0;
        for (int i = 0; i < load.count(); i += FILES_PER_FOLDER) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folderOf(i))) {
                for (Path file : files) {
                    bytes += Files.readAttributes(file, BasicFileAttributes.class)
                            .size();
                }
            }
        }
        if (bytes != (long) load.count() * BLOCK) {
            throw new IOException("A listing did not show the files that were written.");
        }
    }

    private void readSmall() throws IOException {
        for (int i = 0; i < load.count(); i++) {
            noise.check(small(i), i, BLOCK);
        }
    }

    private void deleteSmall() throws IOException {
        for (int i = load.count() - 1; i >= 0; i--) {
            Files.delete(small(i));
            if (i % FILES_PER_FOLDER == 0) {
                Files.delete(folderOf(i));
            }
        }
    }

    private Path folderOf(int file) {
        return root.resolve("folder-" + file / FILES_PER_FOLDER);
    }

    private Path small(int file) {
        return folderOf(file).resolve("note-" + file + ".txt");
    }
}
