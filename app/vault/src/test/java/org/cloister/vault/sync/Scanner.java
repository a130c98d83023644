package org.cloister.vault.sync;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;

/** Reads the files in a folder that a sync client would send. Records are written once, so each is read once. */
final class Scanner extends SimpleFileVisitor<Path> {
    private final Path folder;
    private Map<Path, ByteBuffer> before = Map.of();
    private Map<Path, ByteBuffer> found = Map.of();

    Scanner(Path folder) {
        this.folder = folder;
    }

    /** By their paths from the folder. */
    Map<Path, ByteBuffer> scan() throws IOException {
        before = found;
        found = new HashMap<>();
        Files.walkFileTree(folder, this);
        return found;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
        if (Brand.isSynced(file)) {
            Path name = file.subpath(folder.getNameCount(), file.getNameCount());
            ByteBuffer known = file.toString().contains(".rec") ? before.get(name) : null;
            boolean isKnown = known != null && known.capacity() == attributes.size();
            found.put(name, isKnown ? known : ByteBuffer.wrap(Files.readAllBytes(file)));
        }
        return FileVisitResult.CONTINUE;
    }
}
