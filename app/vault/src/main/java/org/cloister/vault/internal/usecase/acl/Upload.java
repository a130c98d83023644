package org.cloister.vault.internal.usecase.acl;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Optional;
import org.cloister.vault.internal.acl.Staged;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.jspecify.annotations.Nullable;

/** A user's new file, or next version of one. Nothing shows until {@link #commit}, and closing without it leaves nothing. */
public final class Upload implements Closeable {
    /** A caller's own check, made when nothing else can change the file before this upload does. */
    public interface Condition {
        /** Throws to refuse the upload. */
        void check(Optional<Item> present) throws IOException;
    }

    private final UserFiles user;
    private final String path;
    private final Staged staged;
    private long size;

    Upload(UserFiles user, String path, Staged staged) {
        this.user = user;
        this.path = path;
        this.staged = staged;
    }

    /** Appends all that remains of the buffer. A mebibyte at a time is fastest. */
    public void write(ByteBuffer source) throws IOException {
        size += source.remaining();
        staged.write(source);
    }

    /**
     * Checks the user's rights again, and makes the file show, durably.
     *
     * @param modified null for now
     * @param condition throws to leave the file as it is
     * @return whether the file is new
     */
    public boolean commit(@Nullable Instant modified, Condition condition) throws IOException {
        if (size > VaultFileSystem.BATCH_BYTES) {
            staged.flush();
        }
        return user.commit(path, staged, modified, condition);
    }

    @Override
    public void close() throws IOException {
        staged.close();
    }
}
