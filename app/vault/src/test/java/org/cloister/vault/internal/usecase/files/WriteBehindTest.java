package org.cloister.vault.internal.usecase.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.cloister.vault.internal.disk.Writeback;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriteBehindTest {
    private static final int MIB = 1 << 20;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, MIB, MIB + 1, 3 * MIB + 7})
    void piecesOfAnySizeArriveInOrder(int size) throws IOException {
        Random random = new Random(size);
        byte[] data = new byte[size];
        random.nextBytes(data);
        OutputFile.write(folder.resolve("file"), false, out -> {
            for (int at = 0, piece; at < size; at += piece) {
                piece = Math.min(size - at, random.nextInt(1 << random.nextInt(22)));
                out.write(data, at, piece);
            }
        });
        assertThat(Files.readAllBytes(folder.resolve("file"))).isEqualTo(data);
    }

    /** Only that one write fails, so nothing later can report it by chance. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aFailureOfAnyBatchReachesTheCaller(int failing) throws IOException {
        WritableByteChannel disk = new WritableByteChannel() {
            private int writes;

            @Override
            public int write(ByteBuffer batch) throws IOException {
                if (++writes == failing) {
                    throw new IOException("full");
                }
                int count = batch.remaining();
                batch.position(batch.limit());
                return count;
            }

            @Override
            public boolean isOpen() {
                return true;
            }

            @Override
            public void close() {}
        };
        try (Writeback writeback = new Writeback(folder);
                WriteBehind out = new WriteBehind(disk, writeback)) {
            assertThatIOException()
                    .isThrownBy(() -> {
                        out.write(new byte[2 * MIB + 1]);
                        out.finish();
                    })
                    .withMessage("full");
        }
    }
}
