package org.cloister.crypto.internal.enclave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.TestEngines;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ThreadsTest {
    /** Four times what an enclave admits. */
    private static final int THREADS = 32;

    private static final Context CONTEXT = Context.of("test");

    @ParameterizedTest
    @MethodSource(TestEngines.NATIVE)
    void manyThreadsShareOneEngine(EngineKind kind) throws Exception {
        try (Engine engine = TestEngines.open(kind)) {
            Key shared = engine.generate();
            Runnable work = () -> {
                for (int i = 0; i < 10; i++) {
                    roundTrip(engine, shared);
                }
            };
            inParallel(THREADS, Thread.ofPlatform().factory(), work);
            inParallel(THREADS, Thread.ofVirtual().factory(), work);
        }
    }

    @ParameterizedTest
    @MethodSource(TestEngines.NATIVE)
    void enginesOpenAndCloseSideBySide(EngineKind kind) throws Exception {
        TestEngines.assumeBuilt(kind);
        inParallel(4, Thread.ofPlatform().factory(), () -> {
            for (int i = 0; i < 3; i++) {
                try (Engine engine = TestEngines.open(kind)) {
                    roundTrip(engine, engine.generate());
                }
            }
        });
    }

    @ParameterizedTest
    @MethodSource(TestEngines.NATIVE)
    void closingAnEngineInUseStopsEachCallerWithAnException(EngineKind kind) throws Exception {
        Engine engine = TestEngines.open(kind);
        Key shared = engine.generate();
        CountDownLatch started = new CountDownLatch(THREADS);
        inParallel(
                THREADS,
                Thread.ofPlatform().factory(),
                () -> assertThatThrownBy(() -> {
                            roundTrip(engine, shared);
                            started.countDown();
                            while (started.getCount() > 0) {
                                roundTrip(engine, shared);
                            }
                            engine.close();
                            engine.generate();
                        })
                        .isExactlyInstanceOf(IllegalStateException.class)
                        .hasMessage("the engine is closed"));
        shared.close();
    }

    /** Uses all three ecalls, and has the core refuse one, which unwinds an exception inside it. */
    static void roundTrip(Engine engine, Key wrappingKey) {
        ByteBuffer data = ByteBuffer.allocate(4 * Engine.CHUNK_BYTES)
                .putLong(0, Thread.currentThread().threadId());
        ByteBuffer sealed = ByteBuffer.allocate(data.capacity() + 4 * Engine.OVERHEAD_BYTES);
        ByteBuffer opened = ByteBuffer.allocate(data.capacity());
        try (Key key = engine.generate();
                Key copy = engine.unwrap(wrappingKey, CONTEXT, engine.wrap(wrappingKey, CONTEXT, key))
                        .orElseThrow()) {
            engine.sealChunks(key, 0, data, sealed);
            assertThat(engine.openChunks(copy, 1, sealed.flip(), opened)).isFalse();
            assertThat(engine.openChunks(copy, 0, sealed, opened)).isTrue();
        }
        assertThat(opened.flip()).isEqualTo(data.flip());
    }

    private static void inParallel(int threads, ThreadFactory factory, Runnable work) throws Exception {
        try (ExecutorService executor = Executors.newThreadPerTaskExecutor(factory)) {
            Callable<Object> task = Executors.callable(work);
            for (Future<Object> result : executor.invokeAll(Collections.nCopies(threads, task))) {
                result.get();
            }
        }
    }
}
