package org.cloister.crypto.internal.enclave;

import static org.cloister.crypto.Engine.CHUNK_BYTES;
import static org.cloister.crypto.Engine.OVERHEAD_BYTES;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;

/**
 * Cuts a batch of chunks into runs that are short enough to pin, and to copy into an enclave.
 *
 * <p>Native code works in place on a buffer that exposes its array. Any other goes through a copy: a direct buffer may
 * be freed by another thread, or map a file that shrinks, and only Java survives that.
 */
enum ChunkRuns {
    SEAL(CHUNK_BYTES, OVERHEAD_BYTES),
    OPEN(CHUNK_BYTES + OVERHEAD_BYTES, -OVERHEAD_BYTES);

    /** Few enough for a run and its copies to stay in the processor's cache. */
    private static final int CHUNKS_PER_RUN = 8;

    static final int RUN_BYTES = CHUNKS_PER_RUN * (CHUNK_BYTES + OVERHEAD_BYTES);

    private final int chunkBytes;
    private final int growth;

    ChunkRuns(int chunkBytes, int growth) {
        this.chunkBytes = chunkBytes;
        this.growth = growth;
    }

    /** Advances both buffers, or returns false and advances neither if a chunk does not open. */
    boolean apply(Enclave enclave, long key, long firstChunk, ByteBuffer in, ByteBuffer out) {
        int inSize = in.remaining();
        int lastChunk = inSize - (count(inSize) - 1) * chunkBytes;
        if (lastChunk + growth < 0) {
            return false;
        }
        long outSize = outputSize(inSize);
        if (out.remaining() < outSize) {
            throw new IllegalArgumentException("the output needs " + outSize + " bytes, and has " + out.remaining());
        }
        if (out.isReadOnly()) {
            throw new ReadOnlyBufferException();
        }

        ByteBuffer source =
                overlap(in, out) ? ByteBuffer.allocate(inSize).put(in.slice()).flip() : in.slice();
        ByteBuffer target = out.slice();
        try (RunCopies.Lease copies = enclave.copies().lease()) {
            long chunk = firstChunk;
            do {
                ByteBuffer from = take(source, Math.min(CHUNKS_PER_RUN * chunkBytes, source.remaining()));
                if (!run(enclave, key, chunk, from, take(target, (int) outputSize(from.remaining())), copies)) {
                    return false;
                }
                chunk += CHUNKS_PER_RUN;
            } while (source.hasRemaining());
        }

        in.position(in.limit());
        out.position(out.position() + target.position());
        return true;
    }

    private boolean run(Enclave enclave, long key, long chunk, ByteBuffer from, ByteBuffer to, RunCopies.Lease copies) {
        ByteBuffer input =
                from.hasArray() ? from : copies.source().clear().put(from).flip();
        ByteBuffer output = to.hasArray() ? to : copies.target().clear().limit(to.remaining());
        int status =
                enclave.chunks(this == SEAL ? Natives::sealChunks : Natives::openChunks, key, chunk, input, output);
        if (status == Status.NOT_AUTHENTIC) {
            return false;
        }
        if (status != Status.OK) {
            throw Status.unexpected(status);
        }
        if (!to.hasArray()) {
            to.put(output);
        }
        return true;
    }

    private int count(int inSize) {
        return Math.max(1, Math.ceilDiv(inSize, chunkBytes));
    }

    private long outputSize(int inSize) {
        return inSize + (long) count(inSize) * growth;
    }

    private static boolean overlap(ByteBuffer a, ByteBuffer b) {
        return MemorySegment.ofBuffer(a)
                .asOverlappingSlice(MemorySegment.ofBuffer(b))
                .isPresent();
    }

    private static ByteBuffer take(ByteBuffer buffer, int size) {
        ByteBuffer taken = buffer.slice(buffer.position(), size);
        buffer.position(buffer.position() + size);
        return taken;
    }
}
