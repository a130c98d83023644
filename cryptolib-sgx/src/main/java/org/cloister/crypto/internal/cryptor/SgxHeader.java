package org.cloister.crypto.internal.cryptor;

import java.nio.ByteBuffer;
import java.util.Optional;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;

/** An {@code sgx} file's header, unverified. It carries the content key wrapped, so there is nothing to close. */
final class SgxHeader {
    static final int BYTES = Engine.WRAPPED_BYTES + 2 * Integer.BYTES;
    private static final int NONCE_BYTES = 12;

    private final int hint;
    private final int leastChunks;
    private final byte[] wrapped;

    private SgxHeader(int hint, int leastChunks, byte[] wrapped) {
        this.hint = hint;
        this.leastChunks = leastChunks;
        this.wrapped = wrapped;
    }

    static SgxHeader wrap(Engine engine, Epoch epoch, long leastChunks, Key contentKey) {
        if (leastChunks >>> Integer.SIZE != 0) {
            throw new IllegalArgumentException("a header cannot count " + leastChunks + " chunks");
        }
        int least = (int) leastChunks;
        return new SgxHeader(epoch.hint(), least, engine.wrap(epoch.key(), context(epoch, least), contentKey));
    }

    static SgxHeader parse(byte[] header) {
        byte[] wrapped = new byte[Engine.WRAPPED_BYTES];
        ByteBuffer in = ByteBuffer.wrap(header).get(wrapped, 0, NONCE_BYTES);
        int hint = in.getInt();
        int leastChunks = in.getInt();
        in.get(wrapped, NONCE_BYTES, wrapped.length - NONCE_BYTES);
        return new SgxHeader(hint, leastChunks, wrapped);
    }

    byte[] bytes() {
        return ByteBuffer.allocate(BYTES)
                .put(wrapped, 0, NONCE_BYTES)
                .putInt(hint)
                .putInt(leastChunks)
                .put(wrapped, NONCE_BYTES, wrapped.length - NONCE_BYTES)
                .array();
    }

    int hint() {
        return hint;
    }

    long leastChunks() {
        return Integer.toUnsignedLong(leastChunks);
    }

    /** Unwraps as if the header held this epoch's hint. Whether it does is the caller's to check. */
    Optional<Key> unwrap(Engine engine, Epoch epoch) {
        return engine.unwrap(epoch.key(), context(epoch, leastChunks), wrapped);
    }

    private static Context context(Epoch epoch, int leastChunks) {
        byte[] authenticated = ByteBuffer.allocate(2 * Integer.BYTES)
                .putInt(epoch.hint())
                .putInt(leastChunks)
                .array();
        return Context.of("file-header", epoch.id().bytes(), authenticated);
    }
}
