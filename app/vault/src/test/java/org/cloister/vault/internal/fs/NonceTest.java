package org.cloister.vault.internal.fs;

import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.Engine.CHUNK_BYTES;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NonceTest {
    private static final int NONCE_BYTES = 12;

    @ParameterizedTest
    @EnumSource
    void theSameWriteToARestoredFileNeverRepeatsANonce(Mode mode, @TempDir Path folder) throws IOException {
        try (TestVault vault = new TestVault(folder, mode)) {
            Files.write(vault.path("f"), new byte[CHUNK_BYTES]);
            Path stored = vault.payload("f");
            byte[] backup = Files.readAllBytes(stored);
            List<ByteBuffer> nonces = new ArrayList<>(List.of(nonceOf(0, backup, vault)));

            for (int attempt = 0; attempt < 3; attempt++) {
                Files.write(stored, backup);
                try (VaultFileSystem restarted = vault.open(null)) {
                    Files.write(restarted.getPath("/f"), new byte[2 * CHUNK_BYTES], WRITE);
                }
                nonces.add(nonceOf(0, Files.readAllBytes(stored), vault));
                nonces.add(nonceOf(1, Files.readAllBytes(stored), vault));
            }

            assertThat(nonces).doesNotHaveDuplicates();
        }
    }

    private static ByteBuffer nonceOf(int chunk, byte[] file, TestVault vault) {
        return ByteBuffer.wrap(file).slice((int) vault.fs.contents().offsetOf(chunk), NONCE_BYTES);
    }
}
