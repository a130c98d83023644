package org.cloister.crypto.internal.enclave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.record.Id;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The ocalls, from the core through JNI into Java and back. */
class StorageTest {
    @ParameterizedTest
    @MethodSource(TestEngines.NATIVE)
    void anObjectOfManyPiecesCrossesWholeInBothDirections(EngineKind kind) throws IOException {
        try (Engine engine = TestEngines.open(kind)) {
            TinyTeam team = new TinyTeam().setUp(engine);
            byte[] powers = team.records.values().stream()
                    .filter(record -> record.length > 4000 * 96)
                    .findAny()
                    .orElseThrow();
            Id id = Id.hash(powers);

            // The core checks an object against its id before it looks at what it is.
            assertThatThrownBy(() -> team.rotateAfter(engine, id)).hasMessageContaining("not signed by this team");
            powers[powers.length - 1] ^= 1;
            assertThatThrownBy(() -> team.rotateAfter(engine, id)).hasMessageContaining("failed verification");
            team.records.remove(id);
            assertThatThrownBy(() -> team.rotateAfter(engine, id)).hasMessageContaining("has not arrived");
        }
    }

    @ParameterizedTest
    @MethodSource(TestEngines.NATIVE)
    void whatStorageThrowsComesOutUnchangedAndTheEngineGoesOn(EngineKind kind) throws IOException {
        IOException diskFull = new IOException("disk full");
        Error error = new OutOfMemoryError();
        List<Thread> callers = new ArrayList<>();
        TinyTeam failing = new TinyTeam() {
            @Override
            public byte[] load(byte[] id) {
                callers.add(Thread.currentThread());
                throw error;
            }

            @Override
            public void store(byte[] record) throws IOException {
                if (!callers.isEmpty()) {
                    throw diskFull;
                }
            }
        };
        try (Engine engine = TestEngines.open(kind)) {
            failing.setUp(engine);
            // More often than the enclave has threads, so that a lost one would show.
            for (int i = 0; i < 10; i++) {
                assertThatThrownBy(() -> failing.rotateAfter(engine, Id.of(new byte[Id.BYTES])))
                        .isSameAs(error);
                assertThatThrownBy(() -> failing.start(engine)).isSameAs(diskFull);
            }
            assertThat(callers).hasSize(10).containsOnly(Thread.currentThread());
            ThreadsTest.roundTrip(engine, engine.generate());
        }
    }

    @ParameterizedTest
    @MethodSource(TestEngines.NATIVE)
    void storageMayUseAnotherEngineButNotItsOwn(EngineKind kind) throws IOException {
        try (Engine engine = TestEngines.open(kind);
                Engine other = TestEngines.open(kind)) {
            TinyTeam team = new TinyTeam() {
                @Override
                public void store(byte[] record) throws IOException {
                    ThreadsTest.roundTrip(other, other.generate());
                    assertThatThrownBy(engine::generate).hasMessageContaining("must not use the engine");
                    System.gc();
                    super.store(record);
                }
            };
            Id entry = team.setUp(engine).start(engine);
            assertThat(team.records).containsKey(entry);
        }
    }

    @ParameterizedTest
    @MethodSource(TestEngines.NATIVE)
    void aCallOutlivesTheClosingOfItsEngine(EngineKind kind) throws IOException {
        Engine engine = TestEngines.open(kind);
        TinyTeam team = new TinyTeam() {
            @Override
            public void store(byte[] record) throws IOException {
                engine.close();
                super.store(record);
            }
        };
        assertThat(team.setUp(engine).records).isNotEmpty();
        assertThatThrownBy(engine::generate).hasMessage("the engine is closed");
    }
}
