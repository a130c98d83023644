package org.cloister.vault.sweep;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cloister.vault.internal.disk.Disk;

/** All that a disk holds at one moment, by the files' keys. */
record Image(Map<Object, Place> places, Map<Object, Content> contents) {
    record Place(Object folder, String name) {}

    /** A folder has no bytes. */
    record Content(ByteBuffer bytes, FileTime modified) {
        Content emptied() {
            return bytes == null ? this : new Content(ByteBuffer.allocate(0), modified);
        }
    }

    private static final Object ROOT = "root";

    static Image of(Path root) throws IOException {
        Image image = new Image(new HashMap<>(), new HashMap<>());
        image.add(root);
        return image;
    }

    static Object keyOf(Path path) throws IOException {
        return path.getParent() == null ? ROOT : Disk.stat(path).fileKey();
    }

    void restoreTo(Path root) throws IOException {
        for (Path child : Disk.children(root)) {
            Disk.deleteTree(child);
        }
        SortedMap<String, Content> files = byPath();
        for (Map.Entry<String, Content> file : files.entrySet()) {
            if (file.getValue().bytes() == null) {
                Files.createDirectory(root.resolve(file.getKey()));
            } else {
                Files.write(root.resolve(file.getKey()), file.getValue().bytes().array());
            }
        }
        for (Map.Entry<String, Content> file : files.entrySet()) {
            Files.setLastModifiedTime(
                    root.resolve(file.getKey()), file.getValue().modified());
        }
    }

    /** Equal for two images that differ only in times, and in what their temporary files hold. */
    Object essence() {
        Map<String, ByteBuffer> essence = new HashMap<>();
        byPath().forEach((path, content) -> essence.put(path, path.endsWith(".tmp") ? null : content.bytes()));
        return essence;
    }

    /** What no path leads to is lost. */
    private SortedMap<String, Content> byPath() {
        SortedMap<String, Content> files = new TreeMap<>();
        for (Object key : places.keySet()) {
            pathOf(key).ifPresent(path -> files.put(path, contents.get(key)));
        }
        return files;
    }

    private Optional<String> pathOf(Object key) {
        return key.equals(ROOT)
                ? Optional.of("")
                : Optional.ofNullable(places.get(key))
                        .flatMap(place -> pathOf(place.folder()).map(folder -> folder + "/" + place.name()));
    }

    private void add(Path folder) throws IOException {
        Object folderKey = keyOf(folder);
        for (Path child : Disk.children(folder)) {
            BasicFileAttributes file = Files.readAttributes(child, BasicFileAttributes.class);
            places.put(file.fileKey(), new Place(folderKey, Disk.nameOf(child)));
            ByteBuffer bytes = file.isDirectory() ? null : ByteBuffer.wrap(Files.readAllBytes(child));
            contents.put(file.fileKey(), new Content(bytes, file.lastModifiedTime()));
            if (file.isDirectory()) {
                add(child);
            }
        }
    }
}
