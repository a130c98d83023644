package org.cloister.vault.internal.protect;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.Renames;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.disk.Temporary;

/** A folder of encrypted files, each named by a keyed hash of the label that says what it must hold. */
final class Shelf {
    private final Path folder;
    private final Secrets secrets;

    Shelf(Path folder, Secrets secrets) {
        this.folder = folder;
        this.secrets = secrets;
    }

    Path folder() {
        return folder;
    }

    /** Empty if the file is missing, holds more than so many bytes, or fails verification. */
    <T> Optional<T> read(Context label, int maxBytes, Function<ByteBuffer, T> reader) throws IOException {
        try {
            return Disk.readSmall(fileOf(label), maxBytes + Secrets.OVERHEAD_BYTES)
                    .flatMap(box -> secrets.open(label, box))
                    .flatMap(clear -> Codec.decode(clear, reader));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** The file's name is not durable until {@link #sync}. */
    void write(Context label, byte[] clear) throws IOException {
        DurableFiles.requireNoLink(folder);
        DurableFiles.createFolders(folder);
        try (Temporary temporary = new Temporary(folder)) {
            DurableFiles.create(temporary.path(), secrets.seal(label, clear));
            Renames.rename(temporary.path(), fileOf(label));
        }
    }

    void sync() throws IOException {
        DurableFiles.syncFolder(folder);
    }

    void delete(Collection<Context> labels) throws IOException {
        DurableFiles.requireNoLink(folder);
        DurableFiles.delete(labels.stream().map(this::fileOf).toList());
    }

    void deleteAllBut(Collection<Context> labels) throws IOException {
        if (Files.isDirectory(folder, NOFOLLOW_LINKS)) {
            Set<Path> others = new HashSet<>(Disk.children(folder));
            labels.forEach(label -> others.remove(fileOf(label)));
            DurableFiles.delete(others);
        }
    }

    private Path fileOf(Context label) {
        return folder.resolve(secrets.hash(Context.of("ledger-name", label.bytes()))
                .toString()
                .substring(0, 32));
    }
}
