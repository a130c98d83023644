package org.cloister.crypto.internal.cryptor;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.record.Id;

/** One file's key. Buffers are treated as in {@link Engine#sealChunks} and {@link Engine#openChunks}. */
public interface ContentKey extends AutoCloseable {
    /**
     * Whether new data may be sealed under this key (R12). Ask before each batch; if not, seal the file anew.
     *
     * @throws IOException saying why nothing may be written
     */
    boolean isFresh() throws IOException;

    /** Whether headers hold a least number of chunks (R13). Cryptomator's do not, and are written only once. */
    boolean countsChunks();

    /** The least number of chunks in the header that this key came from; 0 if there was none. */
    long leastChunks();

    /** A public value that tells this key from every other, whichever header holds it. */
    Id fingerprint();

    byte[] header(long leastChunks);

    void seal(long firstChunk, ByteBuffer clear, ByteBuffer sealed);

    boolean open(long firstChunk, ByteBuffer sealed, ByteBuffer clear);

    @Override
    void close();
}
