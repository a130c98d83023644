package org.cloister.vault.sweep;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.cloister.vault.internal.usecase.Story;

/**
 * Jimfs's Windows, with what the JDK's sources and Windows' documents say and Jimfs leaves out: no file keys, no opening
 * of a folder, no rename over an open file or of a folder with one in it, and an access list at creation.
 */
final class WindowsFileSystem extends TappedFileSystem {
    private final Map<FileChannel, Object> keysOfOpened = new ConcurrentHashMap<>();
    private final FileSystemProvider rules = new Rules();

    WindowsFileSystem() {
        super(
                Jimfs.newFileSystem(Configuration.windows().toBuilder()
                        .setRoots("C:\\", "G:\\")
                        .setAttributeViews("basic", "owner", "dos", "acl")
                        .build()),
                World.UNTAPPED);
    }

    @Override
    public FileSystemProvider provider() {
        return rules;
    }

    private static Object keyOf(Path path) throws IOException {
        return Files.readAttributes(unwrap(path), BasicFileAttributes.class).fileKey();
    }

    private boolean isOpen(Path path) throws IOException {
        keysOfOpened.keySet().removeIf(channel -> !channel.isOpen());
        return Files.exists(path) && keysOfOpened.containsValue(keyOf(path));
    }

    private boolean holdsOpenFile(Path folder) throws IOException {
        for (Path file : Files.isDirectory(folder) ? Story.filesIn(folder) : List.<Path>of()) {
            if (isOpen(file)) {
                return true;
            }
        }
        return false;
    }

    private static void apply(Path path, FileAttribute<?>... attributes) throws IOException {
        for (FileAttribute<?> attribute : attributes) {
            Files.setAttribute(path, attribute.name(), attribute.value());
        }
    }

    private final class Rules extends Provider {
        @Override
        public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
                throws IOException {
            if (Files.isDirectory(path)) {
                throw new AccessDeniedException(path.toString());
            }
            FileChannel channel = super.newFileChannel(path, options);
            apply(path, attributes);
            keysOfOpened.put(channel, keyOf(path));
            return channel;
        }

        @Override
        public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
            super.createDirectory(folder);
            apply(folder, attributes);
        }

        @Override
        public void move(Path from, Path to, CopyOption... options) throws IOException {
            if (isOpen(to) || holdsOpenFile(from) || Files.isDirectory(to)) {
                throw new AccessDeniedException(from.toString(), to.toString(), null);
            }
            super.move(from, to, options);
        }

        @Override
        public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
                throws IOException {
            A found = super.readAttributes(path, type, options);
            return proxy(
                    type,
                    (_, method, arguments) ->
                            method.getName().equals("fileKey") ? null : call(found, method, arguments));
        }
    }
}
