package org.cloister.vault.internal.webdav;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/**
 * The files and folders that one user has. Each call enforces that user's rights as they are then, and treats what they
 * may not see as missing. Paths are absolute and NFC, with no empty, {@code .} or {@code ..} segment.
 */
public interface Share {
    /** A file or a folder. A version, if there is one, differs whenever the contents do. */
    record Item(
            String path,
            boolean isFolder,
            long size,
            Instant modified,
            @Nullable String version) {
        @Nullable
        String entityTag() {
            return version == null || isFolder ? null : '"' + version + '"';
        }
    }

    /** One version of a file. Closing it closes {@code source}. */
    record Download(Item item, FileChannel channel, Closeable source) implements Closeable {
        @Override
        public void close() throws IOException {
            source.close();
        }
    }

    /** A file's next version. Closing it without a commit leaves nothing behind (R8). */
    interface Upload extends Closeable {
        void write(ByteBuffer data) throws IOException;

        /** Shows the file, durably, unless the condition throws. Returns whether the name is new. */
        boolean commit(@Nullable Instant modified, Condition condition) throws IOException;
    }

    /** A last look at what an upload or a copy is about to replace. */
    interface Condition {
        void check(Optional<Item> present) throws IOException;
    }

    /** Whom a lock that is taken through this share belongs to. */
    String user();

    /**
     * Keeps other users' changes and locks out until it is closed, on the same thread, so that a check still holds for what
     * it allows. Nothing may wait on a client meanwhile.
     */
    Closeable exclusively() throws IOException;

    /** Empty too if a folder on the way is missing. */
    Optional<Item> find(String path) throws IOException;

    List<Item> list(String folder) throws IOException;

    Download read(String file) throws IOException;

    /** Throws unless the user may change what has this path, or make it. */
    void checkWrite(String path) throws IOException;

    Upload write(String file) throws IOException;

    void makeFolder(String path) throws IOException;

    void delete(String tree) throws IOException;

    /** Neither path lies within the other. Returns whether the destination's name is new. */
    boolean move(String from, String to, boolean overwrite) throws IOException;

    /** As {@link #move}, unless the condition throws. Unless {@code deep}, a folder is copied without what it holds. */
    boolean copy(String from, String to, boolean overwrite, boolean deep, Condition condition) throws IOException;

    void setModified(String path, Instant time) throws IOException;

    /** A property beyond those that every share has. The empty element {@code name} asks for it. */
    Optional<Element> property(Item item, Element name, Document answer) throws IOException;

    /** Sets a property in the namespace {@link Xml#OWN}. */
    void setProperty(Item item, Element property) throws IOException;
}
