package org.cloister.crypto.internal.enclave;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.TestEngines;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SurvivalTest {
    /** In a JVM of its own, which also prints any misuse of JNI and any signal handler that was replaced. */
    @ParameterizedTest
    @MethodSource(TestEngines.NATIVE)
    void theJvmOutlivesFaultsLateLibrariesAndAnExitMidCall(EngineKind kind, @TempDir Path folder) throws Exception {
        TestEngines.assumeBuilt(kind);
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xcheck:jni",
                        "--enable-native-access=ALL-UNNAMED",
                        "-D" + NativeFiles.PROPERTY + "=" + System.getProperty(NativeFiles.PROPERTY),
                        "-cp",
                        System.getProperty("java.class.path"),
                        HardTimes.class.getName(),
                        kind.name(),
                        folder.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        Process jvm = builder.start();

        assertThat(jvm.getInputStream()).hasContent("survived");
        assertThat(jvm.waitFor()).isZero();
    }
}
