package org.cloister.bench.internal;

import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoiseTest {
    private static final int MIB = 1 << 20;

    @Test
    void aFileThatIsShiftedShortOrLongFailsTheCheck(@TempDir Path folder) throws IOException {
        Noise noise = new Noise(1);
        Path file = folder.resolve("file");
        long size = 2 * MIB + 5;
        noise.create(file, 0, size, false);

        noise.check(file, 0, size);
        assertThatIOException().isThrownBy(() -> noise.check(file, MIB, size));
        assertThatIOException().isThrownBy(() -> noise.check(file, 0, size + 1));
        assertThatIOException().isThrownBy(() -> noise.check(file, 0, size - 1));
    }
}
