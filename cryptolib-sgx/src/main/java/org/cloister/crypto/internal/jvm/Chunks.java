package org.cloister.crypto.internal.jvm;

import static org.cloister.crypto.Engine.CHUNK_BYTES;
import static org.cloister.crypto.Engine.OVERHEAD_BYTES;

import java.nio.ByteBuffer;
import org.cloister.crypto.Engine;

/** The batches of {@link Engine#sealChunks} and {@link Engine#openChunks}. */
final class Chunks {
    private static final int SEALED_CHUNK_BYTES = CHUNK_BYTES + OVERHEAD_BYTES;

    private Chunks() {}

    static void seal(AesGcm cipher, long firstChunk, ByteBuffer clear, ByteBuffer sealed) {
        int count = count(clear, CHUNK_BYTES);
        requireRoom(sealed, clear.remaining() + (long) count * OVERHEAD_BYTES);
        ByteBuffer input = apart(clear, sealed);
        for (int i = 0; i < count; i++) {
            cipher.seal(number(firstChunk + i), take(input, CHUNK_BYTES), sealed);
        }
        clear.position(clear.limit());
    }

    static boolean open(AesGcm cipher, long firstChunk, ByteBuffer sealed, ByteBuffer clear) {
        int count = count(sealed, SEALED_CHUNK_BYTES);
        if (sealed.remaining() - (count - 1) * SEALED_CHUNK_BYTES < OVERHEAD_BYTES) {
            return false;
        }
        int length = sealed.remaining() - count * OVERHEAD_BYTES;
        requireRoom(clear, length);
        ByteBuffer input = apart(sealed, clear);
        ByteBuffer output = clear.slice();
        for (int i = 0; i < count; i++) {
            if (!cipher.open(number(firstChunk + i), take(input, SEALED_CHUNK_BYTES), output)) {
                clear.put(clear.position(), new byte[length]);
                return false;
            }
        }
        sealed.position(sealed.limit());
        clear.position(clear.position() + length);
        return true;
    }

    private static int count(ByteBuffer input, int chunkBytes) {
        return Math.max(1, Math.ceilDiv(input.remaining(), chunkBytes));
    }

    private static void requireRoom(ByteBuffer output, long length) {
        if (output.remaining() < length) {
            throw new IllegalArgumentException("the output needs " + length + " bytes, and has " + output.remaining());
        }
    }

    /** What remains of the input, copied if the output could write over it. */
    @SuppressWarnings({"ReferenceEquality", "ByteBufferBackingArray"}) // Only the arrays' identity matters.
    private static ByteBuffer apart(ByteBuffer input, ByteBuffer output) {
        boolean shared = input.hasArray() && output.hasArray() && input.array() == output.array();
        return shared
                ? ByteBuffer.allocate(input.remaining()).put(input.slice()).flip()
                : input.slice();
    }

    private static ByteBuffer take(ByteBuffer input, int most) {
        ByteBuffer taken = input.slice(input.position(), Math.min(most, input.remaining()));
        input.position(input.position() + taken.remaining());
        return taken;
    }

    private static byte[] number(long chunk) {
        return ByteBuffer.allocate(Long.BYTES).putLong(chunk).array();
    }
}
