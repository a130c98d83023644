package org.cloister.bench.internal;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.disk.Disk;

/** A new private folder, which closing deletes with all that is in it. Unmount whatever is mounted in it first. */
public final class Scratch implements Closeable {
    private final Path root;
    private int paths;

    public Scratch(Path parent) throws IOException {
        if (!Files.isDirectory(parent) || !Files.isWritable(parent)) {
            throw CloisterException.invalidInput(
                    parent + " is not a folder that you can write to. Name another with --dir.");
        }
        root = Files.createTempDirectory(parent, "cloister-bench-").toRealPath();
    }

    /** A path in the folder. Nothing is made there. */
    public Path path(String name) {
        return root.resolve(name);
    }

    /** A path in the folder that nothing has used yet. */
    public Path newPath(String kind) {
        return path(kind + "-" + ++paths);
    }

    /** Returns once a folder and all that is in it are on the disk. */
    public static void sync(Path tree) throws IOException {
        try (Stream<Path> paths = Files.walk(tree)) {
            for (Path path : paths.toList()) {
                try (FileChannel channel = FileChannel.open(path)) {
                    channel.force(true);
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        Disk.deleteTree(root);
    }
}
