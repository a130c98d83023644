package org.cloister.vault.internal.fs;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import org.cloister.crypto.internal.storage.Renames;
import org.cloister.vault.internal.disk.Temporary;
import org.cloister.vault.internal.disk.Writeback;
import org.cloister.vault.internal.protect.Version;
import org.jspecify.annotations.Nullable;

/**
 * A file's next version, written beside it under a new key. Until {@link #commit} nothing shows, and closing without it
 * leaves nothing behind (R8).
 */
public final class Replacement implements Closeable {
    private final Changes changes;
    private final VaultPath path;
    private final @Nullable Node met;
    private final Temporary temporary;
    private final OpenFile file;
    private final Writeback writeback;

    Replacement(Changes changes, VaultPath path, @Nullable Node met, Temporary temporary, OpenFile file) {
        this.changes = changes;
        this.path = path;
        this.met = met;
        this.temporary = temporary;
        this.file = file;
        this.writeback = new Writeback(temporary.path());
    }

    /** Appends all that remains of the buffer. {@link VaultFileSystem#BATCH_BYTES} at a time is fastest. */
    public void write(ByteBuffer source) throws IOException {
        changes.observed().by.used();
        changes.observed().run(() -> writeback.wrote(file.append(source)));
    }

    /** Sends what has been written to the disk, for a caller that will {@link #commit} with a lock held. */
    public void flush() throws IOException {
        file.settle();
        writeback.close();
        file.force();
    }

    /**
     * Syncs the file and gives it its name, in place of any file or link that has it.
     *
     * @param modified null for now
     */
    public void commit(@Nullable FileTime modified) throws IOException {
        file.ensureFresh();
        file.settle();
        if (modified != null) {
            Files.setLastModifiedTime(temporary.path(), modified);
        }
        writeback.close();
        file.force();
        Version version = file.version();
        file.close();
        if (modified != null && Renames.isOnWindows(temporary.path())) {
            // Windows may date a file again when its writer closes it.
            Files.setLastModifiedTime(temporary.path(), modified);
        }
        changes.install(temporary.path(), Kind.FILE, version, path, true, met);
    }

    @Override
    public void close() throws IOException {
        try (temporary;
                file) {
            writeback.close();
        }
    }
}
