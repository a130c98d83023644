package org.cloister.team.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallHeapTest {
    @Test
    void inputPastItsLimitIsRefusedOrPassedOver(@TempDir Path root) throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + PastTheLimits.HEAP_MIB + "m",
                        "-XX:+UseSerialGC",
                        "-Xmn8m",
                        "-Dcloister.long=" + Boolean.getBoolean("cloister.long"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        PastTheLimits.class.getName(),
                        root.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
