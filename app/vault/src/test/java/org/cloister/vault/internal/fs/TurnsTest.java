package org.cloister.vault.internal.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.cloister.vault.internal.disk.BusyException;
import org.cloister.vault.internal.disk.VaultLocks;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two file systems on one storage, which meet as two processes do. */
class TurnsTest {
    @TempDir
    Path tmp;

    @Test
    void aFileBeingWrittenIsClosedToOthersThroughAMoveAndAResealing() throws Exception {
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                VaultFileSystem other = vault.open(null);
                ExecutorService threads = Executors.newCachedThreadPool()) {
            Path theirs = other.getPath("/f");
            Path spare = Files.writeString(other.getPath("/spare"), "spare");
            try (FileChannel held = FileChannel.open(vault.write("first name", "a"), APPEND)) {
                Files.move(vault.path("first name"), vault.path("f"));
                vault.epochs.rotate();
                held.write(UTF_8.encode("b"));

                List<Callable<Object>> attempts = List.of(
                        () -> FileChannel.open(theirs, WRITE),
                        () -> Files.deleteIfExists(theirs),
                        () -> Files.move(theirs, other.getPath("/g")),
                        () -> Files.move(spare, theirs, StandardCopyOption.REPLACE_EXISTING),
                        () -> Files.copy(spare, theirs, StandardCopyOption.REPLACE_EXISTING));
                for (Future<Object> attempt : threads.invokeAll(attempts)) {
                    assertThat(attempt.exceptionNow()).isInstanceOf(BusyException.class);
                }
                assertThat(vault.fs.openFiles()).containsExactly(vault.path("f"));
                held.write(UTF_8.encode("c"));
            }
            Files.writeString(theirs, "d", APPEND);

            assertThat(vault.read("f")).isEqualTo("abcd");
        }
    }

    @Test
    void aReaderDoesNotTakeAnothersAppendForDamage() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                VaultFileSystem other = vault.open(null);
                FileChannel writer = FileChannel.open(vault.write("f", "a"), APPEND);
                FileChannel reader = FileChannel.open(other.getPath("/f"))) {
            writer.write(ByteBuffer.wrap(new byte[] {'b'}));

            assertThat(Channels.newInputStream(reader).readAllBytes())
                    .asString()
                    .isEqualTo("ab");
        }
    }

    @Test
    void aReservationExcludesWritersButNotItsOwnThread() throws Exception {
        TestVault vault = new TestVault(tmp, Mode.SIV_GCM);
        VaultLocks locks = new VaultLocks(vault.dir);
        assertThatExceptionOfType(BusyException.class).isThrownBy(locks::reserve);
        vault.close();
        assertThat(locks.isInUse()).isFalse();

        try (Closeable _ = locks.reserve();
                VaultFileSystem own = vault.open(null);
                ExecutorService threads = Executors.newCachedThreadPool()) {
            Files.createFile(own.getPath("/f"));
            List<Callable<Object>> attempt = List.of(() -> vault.open(null));
            assertThat(threads.invokeAll(attempt).getFirst().exceptionNow()).isInstanceOf(BusyException.class);
        }
    }
}
