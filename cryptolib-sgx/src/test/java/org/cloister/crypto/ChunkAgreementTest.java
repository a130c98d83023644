package org.cloister.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.Engine.CHUNK_BYTES;
import static org.cloister.crypto.Engine.OVERHEAD_BYTES;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Whatever chunks one engine seals, any other opens, from and into every kind of buffer. */
class ChunkAgreementTest extends EnginePair {
    private static final int SEALED_CHUNK_BYTES = CHUNK_BYTES + OVERHEAD_BYTES;
    /** The bytes on each side of a buffer's content, which no engine may touch. */
    private static final int MARGIN = 5;

    private static final IntFunction<ByteBuffer> HEAP = ByteBuffer::allocate;
    private static final IntFunction<ByteBuffer> DIRECT = ByteBuffer::allocateDirect;
    private static final IntFunction<ByteBuffer> LITTLE_ENDIAN_SLICE =
            size -> ByteBuffer.allocate(size + 3).slice(3, size).order(ByteOrder.LITTLE_ENDIAN);
    private static final List<IntFunction<ByteBuffer>> MEMORIES = List.of(HEAP, DIRECT, LITTLE_ENDIAN_SLICE);

    ChunkAgreementTest(EngineKind writer, EngineKind reader) {
        super(writer, reader);
    }

    @Test
    void openAtEveryBoundarySize() {
        for (int boundary : new int[] {1, 16, CHUNK_BYTES, 2 * CHUNK_BYTES, 32 * CHUNK_BYTES, 64 * CHUNK_BYTES}) {
            for (int length = boundary - 1; length <= boundary + 1; length++) {
                byte[] data = random.bytes(length);
                assertOpens(3, seal(3, data), data);
            }
        }
    }

    @Test
    void workOnEveryKindOfBuffer() {
        for (int length : new int[] {0, 100, 2 * CHUNK_BYTES + 1}) {
            byte[] data = random.bytes(length);
            for (IntFunction<ByteBuffer> from : MEMORIES) {
                for (IntFunction<ByteBuffer> to : MEMORIES) {
                    assertRoundTrip(data, from, to, false);
                    assertRoundTrip(data, from, to, true);
                }
            }
        }
    }

    @Test
    void workInPlaceOnAnArray() {
        byte[] data = random.bytes(10 * CHUNK_BYTES + 1);
        byte[] array = Arrays.copyOf(data, sealedLength(data));

        writer.sealChunks(writersKey, 0, ByteBuffer.wrap(array, 0, data.length), ByteBuffer.wrap(array));

        assertThat(reader.openChunks(readersKey, 0, ByteBuffer.wrap(array), ByteBuffer.wrap(array)))
                .isTrue();
        assertThat(Arrays.copyOf(array, data.length)).isEqualTo(data);
    }

    @Test
    void numberEachChunkOfABatch() {
        byte[] data = random.bytes(2 * CHUNK_BYTES + 1);
        for (long first : new long[] {0, Integer.MAX_VALUE, (1L << 32) - 1, Long.MAX_VALUE - 2}) {
            byte[] sealed = seal(first, data);
            for (int i = 0; i < 3; i++) {
                assertOpens(first + i, part(sealed, i, SEALED_CHUNK_BYTES), part(data, i, CHUNK_BYTES));
            }
            assertRefused(first ^ (1L << 32), sealed);
        }
    }

    @Test
    void refuseAnyDamageToAChunk() {
        for (byte[] damaged : random.damage(seal(0, random.bytes(20)))) {
            assertRefused(0, damaged);
        }
        byte[] foreign = new byte[OVERHEAD_BYTES];
        writer.sealChunks(writer.generate(), 0, ByteBuffer.allocate(0), ByteBuffer.wrap(foreign));
        assertRefused(0, foreign);
    }

    @Test
    void refuseABatchForOneBadChunk() {
        int chunks = 70;
        byte[] sealed = seal(0, random.bytes(chunks * CHUNK_BYTES));
        for (int chunk : new int[] {0, 1, chunks - 1}) {
            assertRefused(0, random.flip(sealed, chunk * SEALED_CHUNK_BYTES + 100));
        }
        for (int stub : new int[] {1, OVERHEAD_BYTES - 1, OVERHEAD_BYTES, OVERHEAD_BYTES + 1}) {
            assertRefused(0, Arrays.copyOf(sealed, SEALED_CHUNK_BYTES + stub));
        }
        System.arraycopy(sealed, 0, sealed, SEALED_CHUNK_BYTES, SEALED_CHUNK_BYTES);
        assertRefused(0, sealed);
    }

    private void assertRoundTrip(
            byte[] data, IntFunction<ByteBuffer> from, IntFunction<ByteBuffer> to, boolean readOnly) {
        ByteBuffer clear = input(from, data, readOnly);
        ByteBuffer sealed = output(to, sealedLength(data));
        writer.sealChunks(writersKey, 7, clear, sealed);
        assertThat(clear.hasRemaining()).isFalse();

        ByteBuffer stored = input(from, written(sealed), readOnly);
        ByteBuffer opened = output(to, data.length);
        assertThat(reader.openChunks(readersKey, 7, stored, opened)).isTrue();
        assertThat(stored.hasRemaining()).isFalse();
        assertThat(written(opened)).isEqualTo(data);
    }

    private byte[] seal(long first, byte[] data) {
        ByteBuffer sealed = ByteBuffer.allocate(sealedLength(data));
        writer.sealChunks(writersKey, first, ByteBuffer.wrap(data), sealed);
        assertThat(sealed.hasRemaining()).isFalse();
        return sealed.array();
    }

    private void assertOpens(long first, byte[] sealed, byte[] data) {
        ByteBuffer clear = ByteBuffer.allocate(data.length);
        assertThat(reader.openChunks(readersKey, first, ByteBuffer.wrap(sealed), clear))
                .isTrue();
        assertThat(clear.flip()).isEqualTo(ByteBuffer.wrap(data));
    }

    /** The chunks before the first that fails are verified, so only they may be left in the output. */
    private void assertRefused(long first, byte[] damaged) {
        int verified = 0;
        while (verified * SEALED_CHUNK_BYTES < damaged.length
                && reader.openChunks(
                        readersKey,
                        first + verified,
                        ByteBuffer.wrap(part(damaged, verified, SEALED_CHUNK_BYTES)),
                        ByteBuffer.allocate(CHUNK_BYTES))) {
            verified++;
        }
        for (IntFunction<ByteBuffer> memory : List.of(HEAP, DIRECT)) {
            ByteBuffer sealed = input(memory, damaged, false);
            ByteBuffer clear = output(memory, damaged.length);

            assertThat(reader.openChunks(readersKey, first, sealed, clear)).isFalse();

            assertThat(List.of(sealed.position(), clear.position())).containsOnly(MARGIN);
            clear.position(MARGIN + verified * CHUNK_BYTES);
            assertThat(clear).isEqualTo(ByteBuffer.allocate(clear.remaining()));
        }
    }

    private static ByteBuffer input(IntFunction<ByteBuffer> memory, byte[] content, boolean readOnly) {
        ByteBuffer buffer = output(memory, content.length).put(MARGIN, content).limit(MARGIN + content.length);
        return readOnly ? buffer.asReadOnlyBuffer() : buffer;
    }

    private static ByteBuffer output(IntFunction<ByteBuffer> memory, int length) {
        return memory.apply(length + 2 * MARGIN).position(MARGIN);
    }

    /** What an engine put into an {@link #output}, which it must have filled up to the margin. */
    private static byte[] written(ByteBuffer output) {
        ByteBuffer untouched = ByteBuffer.allocate(MARGIN);
        assertThat(List.of(output.slice(0, MARGIN), output.slice())).containsOnly(untouched);
        byte[] content = new byte[output.position() - MARGIN];
        output.get(MARGIN, content);
        return content;
    }

    private static int sealedLength(byte[] data) {
        return data.length + Math.max(1, Math.ceilDiv(data.length, CHUNK_BYTES)) * OVERHEAD_BYTES;
    }

    private static byte[] part(byte[] bytes, int index, int size) {
        return Arrays.copyOfRange(bytes, index * size, Math.min(bytes.length, (index + 1) * size));
    }
}
