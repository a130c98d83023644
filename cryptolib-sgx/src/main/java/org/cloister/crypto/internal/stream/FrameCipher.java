package org.cloister.crypto.internal.stream;

import static org.cloister.crypto.Engine.CHUNK_BYTES;
import static org.cloister.crypto.Engine.OVERHEAD_BYTES;

import java.nio.ByteBuffer;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;

/**
 * Seals or opens the frames of one stream, each in its turn. Nonces are random and a live stream has no end, so the key
 * is replaced long before two of them could meet.
 */
final class FrameCipher implements AutoCloseable {
    private static final int MAX_CHUNKS = 8;
    static final int MAX_DATA_BYTES = MAX_CHUNKS * CHUNK_BYTES;

    private static final int FRAMES_PER_KEY = 1 << 16;
    private static final Context NEXT_KEY = Context.of("stream-next");

    private final Engine engine;
    private Key key;
    private long frame;

    /** Takes over the key. */
    FrameCipher(Engine engine, Key key) {
        this.engine = engine;
        this.key = key;
    }

    static int sealedSize(int length) {
        return length + chunks(length) * OVERHEAD_BYTES;
    }

    void seal(ByteBuffer data, ByteBuffer sealed) {
        engine.sealChunks(key, firstChunk(data.remaining()), data, sealed);
        advance();
    }

    /** Says whether the chunks are the next frame, with as much data as {@code data} has room for. */
    boolean open(ByteBuffer sealed, ByteBuffer data) {
        boolean opened = engine.openChunks(key, firstChunk(data.remaining()), sealed, data);
        advance();
        return opened;
    }

    @Override
    public void close() {
        key.close();
    }

    private void advance() {
        if (++frame % FRAMES_PER_KEY == 0) {
            try (Key spent = key) {
                key = engine.derive(spent, NEXT_KEY);
            }
        }
    }

    /** A chunk's number says which frame it is in, how many chunks that has, and which of them it is. */
    private long firstChunk(int length) {
        return (frame * MAX_CHUNKS + chunks(length) - 1) * MAX_CHUNKS;
    }

    private static int chunks(int length) {
        return Math.max(1, Math.ceilDiv(length, CHUNK_BYTES));
    }
}
