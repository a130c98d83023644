package org.cloister.crypto.internal.enclave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.Engine.CHUNK_BYTES;
import static org.cloister.crypto.Engine.OVERHEAD_BYTES;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.TestEngines;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of buffer crosses the bridge, at sizes around a chunk and a run. */
class BuffersTest {
    private static final int[] SIZES = {0, 1, CHUNK_BYTES, 8 * CHUNK_BYTES, 8 * CHUNK_BYTES + 1, 17 * CHUNK_BYTES - 1};

    /** Each has an offset into its memory and a position above zero. */
    private static final List<IntFunction<ByteBuffer>> KINDS = List.of(
            size -> ByteBuffer.allocate(size + 10).slice(3, size + 5).position(5),
            size -> ByteBuffer.allocateDirect(size + 10).slice(3, size + 5).position(5));

    @ParameterizedTest
    @MethodSource(TestEngines.NATIVE)
    void heapDirectAndReadOnlyBuffersAgreeWithTheJvmEngine(EngineKind kind) {
        byte[] secret = random(Key.BYTES);
        try (Engine engine = TestEngines.open(kind);
                Engine reference = TestEngines.open(EngineKind.JVM)) {
            Key key = engine.importKey(secret);
            Key sameKey = reference.importKey(secret);
            for (int size : SIZES) {
                ByteBuffer data = ByteBuffer.wrap(random(size));
                for (ByteBuffer clear : inputs(data)) {
                    for (IntFunction<ByteBuffer> output : KINDS) {
                        ByteBuffer sealed = output.apply(sealedSize(size));
                        engine.sealChunks(key, 7, clear.duplicate(), sealed.duplicate());
                        assertThat(open(reference, sameKey, sealed, output.apply(size)))
                                .isEqualTo(data);
                    }
                }
                ByteBuffer sealed = ByteBuffer.allocate(sealedSize(size));
                reference.sealChunks(sameKey, 7, data.duplicate(), sealed.duplicate());
                for (ByteBuffer input : inputs(sealed)) {
                    for (IntFunction<ByteBuffer> output : KINDS) {
                        assertThat(open(engine, key, input.duplicate(), output.apply(size)))
                                .isEqualTo(data);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestEngines.NATIVE)
    void aBufferMayBeSealedOntoItself(EngineKind kind) {
        byte[] data = random(9 * CHUNK_BYTES);
        try (Engine engine = TestEngines.open(kind)) {
            Key key = engine.generate();
            for (IntFunction<ByteBuffer> memory : KINDS) {
                ByteBuffer shared =
                        memory.apply(sealedSize(data.length)).slice().put(0, data);
                engine.sealChunks(key, 7, shared.slice(0, data.length).asReadOnlyBuffer(), shared.duplicate());
                assertThat(open(engine, key, shared, shared.slice(0, data.length)))
                        .isEqualTo(ByteBuffer.wrap(data));
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestEngines.NATIVE)
    void freedMemoryIsAnExceptionAndNotACrash(EngineKind kind) {
        ByteBuffer freed;
        try (Arena arena = Arena.ofShared()) {
            freed = arena.allocate(CHUNK_BYTES).asByteBuffer();
        }
        try (Engine engine = TestEngines.open(kind)) {
            Key key = engine.generate();
            assertThatThrownBy(() -> engine.sealChunks(key, 0, freed, ByteBuffer.allocate(2 * CHUNK_BYTES)))
                    .isInstanceOf(IllegalStateException.class);
        }
    }

    private static ByteBuffer open(Engine engine, Key key, ByteBuffer sealed, ByteBuffer clear) {
        ByteBuffer opened = clear.slice();
        assertThat(engine.openChunks(key, 7, sealed, clear)).isTrue();
        assertThat(sealed.remaining()).isZero();
        assertThat(clear.remaining()).isZero();
        return opened;
    }

    private static List<ByteBuffer> inputs(ByteBuffer content) {
        return KINDS.stream()
                .map(kind -> kind.apply(content.remaining()))
                .map(buffer -> buffer.put(buffer.position(), content, 0, content.remaining()))
                .flatMap(buffer -> Stream.of(buffer, buffer.asReadOnlyBuffer()))
                .toList();
    }

    private static int sealedSize(int size) {
        return size + Math.max(1, Math.ceilDiv(size, CHUNK_BYTES)) * OVERHEAD_BYTES;
    }

    private static byte[] random(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }
}
