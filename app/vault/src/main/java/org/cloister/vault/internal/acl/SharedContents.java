package org.cloister.vault.internal.acl;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.fs.Pointer;
import org.cloister.vault.internal.fs.Replacement;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * An upload on its way to being deduplicated. It is always written whole, and then takes the place of any equal contents.
 * So the work is the same whether or not there were some, and no upload depends on what storage has done to older ones.
 */
public final class SharedContents implements Staged {
    static final String INCOMING = "incoming-";

    /** A keyed hash, under a key that nobody has who was removed before this call (R12). */
    public interface Naming {
        Id nameOf(byte[] sha256) throws IOException;
    }

    private final VaultFileSystem whole;
    private final Naming naming;
    private final Path file;
    private final Path incoming;
    private final Replacement contents;
    private final Hasher digest = Hashing.sha256().newHasher();
    private long size;
    private @Nullable FileChannel displaced;

    public SharedContents(RuledVault vault, Naming naming, Path file) throws IOException {
        this.whole = vault.files().whole();
        this.naming = naming;
        this.file = whole.getPath(file.toString());
        this.incoming = whole.getPath(Pointer.FOLDER, INCOMING + Id.random());
        if (!Files.isDirectory(whole.getPath(Pointer.FOLDER))) {
            try (Closeable _ = vault.lock().change()) {
                Durably.makeReserved(whole, Pointer.FOLDER);
            }
        }
        this.contents = whole.replace(incoming);
    }

    @Override
    public void write(ByteBuffer source) throws IOException {
        size += source.remaining();
        digest.putBytes(source.duplicate());
        contents.write(source);
    }

    @Override
    public void flush() throws IOException {
        contents.flush();
    }

    /** The contents are durable before anything points to them (R8). */
    @Override
    public void commit(FileTime modified) throws IOException {
        contents.commit(null);
        Pointer pointer = new Pointer(naming.nameOf(digest.hash().asBytes()), size);
        Path shared = whole.getPath(pointer.target());
        displaced = openIfSound(shared);
        Files.move(incoming, shared, REPLACE_EXISTING);
        Durably.sync(whole, shared);
        whole.replaceWithLink(file, pointer.target(), modified);
    }

    /** A disk takes time to free a large file, when its last reader lets go. The uploader must not be the one to wait. */
    @Override
    public void close() throws IOException {
        FileChannel last = displaced;
        displaced = null;
        if (last != null) {
            Thread.startVirtualThread(() -> letGo(last));
        }
        contents.close();
    }

    private static @Nullable FileChannel openIfSound(Path file) {
        try {
            return FileChannel.open(file, NOFOLLOW_LINKS);
        } catch (IOException absentOrDamaged) {
            return null;
        }
    }

    private static void letGo(FileChannel channel) {
        try {
            channel.close();
        } catch (IOException ignored) {
            // It was only read, and has no name any more.
        }
    }
}
