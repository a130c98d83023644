package org.cloister.crypto.internal.cryptor;

import java.nio.ByteBuffer;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Id;

/** A vault epoch that has been opened. The key belongs to the {@link Epochs} that gave it out: do not close it. */
public record Epoch(Id id, Key key) {
    /** What a file header holds to find this epoch again. Several epochs may share it. */
    public int hint() {
        return hintOf(id);
    }

    public static int hintOf(Id id) {
        return ByteBuffer.wrap(id.bytes()).getInt();
    }
}
