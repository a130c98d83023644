package org.cloister.crypto.internal.enclave;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.EngineKind.SIMULATION;

import java.nio.file.Path;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryTest {
    @TempDir
    Path folder;

    @Test
    void anEnclaveThatRunsOutOfHeapRefusesTheCallAndGoesOn() throws Exception {
        Path small = Resigned.simulation(folder, "<HeapMaxSize>0x4000000<", "<HeapMaxSize>0x400000<");
        try (Engine engine = NativeEngine.openEnclave(SIMULATION, small)) {
            Key key = engine.generate();
            // The first does not fit at all. The second fits until the core copies it.
            for (int size : new int[] {5 << 20, 3 << 20}) {
                assertThatThrownBy(() -> engine.derive(key, Context.of("test", new byte[size])))
                        .hasMessageContaining("out of memory");
            }
            ThreadsTest.roundTrip(engine, key);
        }
    }

    @Test
    void anEnclaveWhoseHeapIsFullOfKeysCanStillSaySo() throws Exception {
        Path small = Resigned.simulation(folder, "<HeapMaxSize>0x4000000<", "<HeapMaxSize>0x40000<");
        try (Engine engine = NativeEngine.openEnclave(SIMULATION, small)) {
            assertThatThrownBy(() -> {
                        while (true) {
                            engine.generate();
                        }
                    })
                    .hasMessageContaining("out of memory");
        }
    }
}
