package org.cloister.crypto.internal.enclave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.EngineKind.SIMULATION;

import java.nio.file.Path;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Engines;
import org.cloister.crypto.internal.record.Id;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SealingTest {
    @TempDir
    Path folder;

    /** R3, as far as a simulator shows it. */
    @Test
    void theAuthorityIsSealedToTheMeasurementAndNotToTheSigner() throws Exception {
        Path otherSigner = Resigned.simulation(folder, "<TCSNum>8<", "<TCSNum>8<");
        Path otherMeasurement = Resigned.simulation(folder, "<TCSNum>8<", "<TCSNum>9<");

        TinyTeam team = new TinyTeam();
        try (Engine engine = NativeEngine.openEnclave(SIMULATION, otherSigner)) {
            team.setUp(engine);
        }
        try (Engine engine = Engines.open(SIMULATION)) {
            Id entry = team.start(engine);
            assertThat(team.records).containsKey(entry);
        }
        try (Engine engine = NativeEngine.openEnclave(SIMULATION, otherMeasurement)) {
            assertThatThrownBy(() -> team.start(engine)).hasMessageContaining("sealed authority does not open");
        }
    }

    /** The SDK's own sealing ignores this flag, and the 64-bit mode, which a simulator cannot turn off. */
    @Test
    void theAuthorityIsSealedToTheFlagsThatASignerChooses() throws Exception {
        Path otherFlags = Resigned.simulation(folder, "<DisableDebug>", "<ProvisionKey>1</ProvisionKey><DisableDebug>");

        TinyTeam team = new TinyTeam();
        try (Engine engine = Engines.open(SIMULATION)) {
            team.setUp(engine);
        }
        try (Engine engine = NativeEngine.openEnclave(SIMULATION, otherFlags)) {
            assertThatThrownBy(() -> team.start(engine)).hasMessageContaining("sealed authority does not open");
        }
    }
}
