package org.cloister.crypto.internal.enclave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.EngineKind.SIMULATION;

import java.nio.file.Files;
import java.nio.file.Path;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Engines;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.record.Id;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SealingTest {
    @TempDir
    Path folder;

    /** R3, as far as a simulator shows it. */
    @Test
    void theAuthorityIsSealedToTheMeasurementAndNotToTheSigner() throws Exception {
        TestEngines.assumeBuilt(SIMULATION);
        String config =
                Files.readString(Path.of(System.getProperty("cloister.root"), "native/enclave/cloister.config.xml"));
        run("openssl", "genrsa", "-3", "-out", "key.pem", "3072");
        Path otherSigner = signAgain("same.so", config);
        Path otherMeasurement = signAgain("other.so", config.replace("<TCSNum>8<", "<TCSNum>9<"));

        TinyTeam team = new TinyTeam();
        try (Engine engine = Engines.open(SIMULATION, otherSigner)) {
            team.setUp(engine);
        }
        try (Engine engine = Engines.open(SIMULATION)) {
            Id entry = team.start(engine);
            assertThat(team.records).containsKey(entry);
        }
        try (Engine engine = Engines.open(SIMULATION, otherMeasurement)) {
            assertThatThrownBy(() -> team.start(engine)).hasMessageContaining("sealed authority does not open");
        }
    }

    private Path signAgain(String name, String config) throws Exception {
        Files.writeString(folder.resolve("config.xml"), config);
        String signer = System.getenv("SGX_SDK") + "/bin/x64/sgx_sign";
        String built = Engines.signedEnclave(SIMULATION).orElseThrow().toString();
        run(signer, "sign", "-resign", "-key", "key.pem", "-config", "config.xml", "-enclave", built, "-out", name);
        return folder.resolve(name);
    }

    private void run(String... command) throws Exception {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes());
        assertThat(process.waitFor()).as(output).isZero();
    }
}
