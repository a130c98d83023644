package org.cloister.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.EngineKind.HARDWARE;
import static org.cloister.crypto.EngineKind.JVM;
import static org.cloister.crypto.EngineKind.SIMULATION;
import static org.cloister.crypto.EngineKind.SOFTWARE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.Engines.Availability;
import org.cloister.crypto.internal.enclave.NativeEngine;
import org.cloister.crypto.internal.enclave.NativeFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EnginesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(TestEngines.ALL)
    void noEngineButHardwareClaimsProtection(EngineKind kind) {
        try (Engine engine = TestEngines.open(kind)) {
            assertThat(engine.kind()).isEqualTo(kind);
            assertThat(engine.isProtected()).isFalse();
        }
    }

    @Test
    void theBestEngineIsHardwareIfItOpensAndElseSoftware() {
        List<Availability> found = Engines.probe();
        assertThat(found).extracting(Availability::kind).containsExactly(HARDWARE, SIMULATION, SOFTWARE, JVM);
        try (Engine best = Engines.best()) {
            assertThat(best.kind()).isEqualTo(found.getFirst().isAvailable() ? HARDWARE : SOFTWARE);
        }
    }

    @Test
    void withoutTheNativeLibraryOnlyTheJvmEngineOpensAndTheOthersSayWhy() {
        String built = System.setProperty("cloister.native", folder.toString());
        try (Engine best = Engines.best()) {
            assertThat(best.kind()).isEqualTo(JVM);
            assertThat(Engines.probe().subList(0, 3))
                    .allSatisfy(engine -> assertThat(engine.problem().orElseThrow())
                            .startsWith("The " + engine.kind() + " engine is unavailable")
                            .contains("is not in " + folder, "install a package", "scripts/build"));
        } finally {
            System.setProperty("cloister.native", built);
        }
    }

    @Test
    void aKeptCopyOfTheEnclaveOpens() throws IOException {
        Path kept = Files.copy(built(SIMULATION), folder.resolve("enclave für später.so"));
        try (Engine engine = NativeEngine.openEnclave(SIMULATION, kept)) {
            assertThat(engine.publicKeys(engine.generate()).bytes()).hasSize(PublicKeys.BYTES);
        }
    }

    @Test
    void aWrongEnclaveFileIsExplained() throws IOException {
        byte[] enclave = Files.readAllBytes(built(SIMULATION));
        Path file = folder.resolve("enclave.signed.so");
        assertUnavailable(file, "is missing");
        assertUnavailable(built(HARDWARE), "built for another engine");
        for (int size : new int[] {0, 10, 4096, enclave.length / 2}) {
            assertUnavailable(Files.write(file, Arrays.copyOf(enclave, size)), "enclave file");
        }
        enclave[0] ^= 1;
        assertUnavailable(Files.write(file, enclave), "damaged");
    }

    /** It cannot run without an SGX processor, but its signed metadata can be read. */
    @Test
    void theHardwareEnclaveIsLinkedSignedAndCannotBeDebugged() throws Exception {
        Path dump = folder.resolve("metadata.txt");
        Path signer = Path.of(System.getenv().getOrDefault("SGX_SDK", ""), "bin", "x64", "sgx_sign");
        Process process = new ProcessBuilder(
                        signer.toString(), "dump", "-enclave", built(HARDWARE).toString(), "-dumpfile", dump.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();

        assertThat(process.waitFor()).isZero();
        String metadata = Files.readString(dump);
        long debug = 0x2;
        assertThat(metadata).contains("enclave_css.key.signature");
        assertThat(field(metadata, "enclave_css.body.attributes.flags") & debug).isZero();
        assertThat(field(metadata, "enclave_css.body.attribute_mask.flags") & debug)
                .isEqualTo(debug);
    }

    private static long field(String metadata, String name) {
        String line = metadata.lines()
                .filter(text -> text.contains(name + ":"))
                .findFirst()
                .orElseThrow();
        return Long.parseUnsignedLong(line.substring(line.indexOf("0x") + 2).strip(), 16);
    }

    private static Path built(EngineKind kind) {
        TestEngines.assumeBuilt(kind);
        return NativeFiles.signedEnclave(kind).orElseThrow();
    }

    private static void assertUnavailable(Path enclave, String cause) {
        assertThatThrownBy(() -> NativeEngine.openEnclave(SIMULATION, enclave))
                .isInstanceOf(CloisterException.class)
                .hasMessageContaining(cause);
    }
}
