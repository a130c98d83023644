package org.cloister.vault.internal.rekey;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.Replacement;
import org.cloister.vault.internal.fs.VaultFileSystem;

/** Takes one file or link from under one set of keys to under another, with its time and permissions. */
public record Transfer(VaultFileSystem from, VaultFileSystem to, ByteBuffer batch) {
    public Transfer(VaultFileSystem from, VaultFileSystem to) {
        this(from, to, ByteBuffer.allocate(VaultFileSystem.BATCH_BYTES));
    }

    /** The copy is durable and whole, or absent. The listener hears of each batch's size. */
    public void copy(Entry source, Path target, IntConsumer copied) throws IOException {
        if (source.kind() == Kind.LINK) {
            to.replaceWithLink(
                    target, from.readLink(source.path()), source.attributes().lastModifiedTime());
            return;
        }
        try (FileChannel in = FileChannel.open(source.path(), READ, NOFOLLOW_LINKS);
                Replacement out = to.replace(target, permissionsOf(source))) {
            while (in.read(batch.clear()) > 0) {
                int bytes = batch.position();
                out.write(batch.flip());
                copied.accept(bytes);
                checkCancelled();
            }
            out.commit(source.attributes().lastModifiedTime());
        }
    }

    /** Whether the target holds the same as the source, judged by reading both. */
    public boolean isCopied(Entry source, Path target) throws IOException {
        Optional<Entry> copy =
                to.find(target).filter(entry -> entry.problem() == null && entry.kind() == source.kind());
        if (copy.isEmpty()
                || copy.get().attributes().size() != source.attributes().size()) {
            return false;
        }
        return source.kind() == Kind.LINK
                ? from.readLink(source.path()).equals(to.readLink(target))
                : Files.mismatch(source.path(), target) == -1;
    }

    public static FileAttribute<?>[] permissionsOf(Entry source) {
        return source.attributes().isPosix()
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(source.attributes().permissions())
                }
                : new FileAttribute<?>[0];
    }

    public static void checkCancelled() throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("Cancelled. Run the same command again to go on where it stopped.");
        }
    }
}
