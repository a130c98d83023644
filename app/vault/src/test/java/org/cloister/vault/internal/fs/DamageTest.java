package org.cloister.vault.internal.fs;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.Engine.CHUNK_BYTES;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.fs.Fixtures.bytes;
import static org.cloister.vault.internal.fs.Fixtures.cut;
import static org.cloister.vault.internal.fs.Fixtures.flip;
import static org.cloister.vault.internal.fs.Fixtures.halfWrite;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** R13, and other damage to contents. */
class DamageTest {
    @TempDir
    Path tmp;

    @ParameterizedTest
    @ValueSource(strings = {"channel", "replacement", "append", "truncation", "reseal"})
    void aCutAtOrNearAnyChunkBoundaryIsAnError(String writtenBy) throws IOException {
        int size = 5 * CHUNK_BYTES;
        try (TestVault vault = new TestVault(tmp, Mode.SGX)) {
            Path file = vault.path("f");
            switch (writtenBy) {
                case "channel" -> Files.write(file, bytes(size));
                case "replacement" -> Files.copy(Files.write(vault.path("source"), bytes(size)), file);
                case "append" -> Files.write(Files.write(file, bytes(10)), bytes(size - 10), APPEND);
                case "truncation" -> cut(Files.write(file, bytes(2 * size)), size);
                default -> {
                    Files.write(file, bytes(size));
                    vault.epochs.rotate();
                    Files.write(file, bytes(1), WRITE);
                }
            }
            assertThat(Files.readAllBytes(file)).hasSize(size);

            Path stored = vault.payload("f");
            for (int chunks = 4; chunks >= 0; chunks--) {
                for (int extra : new int[] {29, 28, 27, 1, 0, -1}) {
                    cut(stored, vault.fs.contents().offsetOf(chunks) + extra);
                    assertRefused(Reason.DAMAGED, () -> Files.readAllBytes(file))
                            .contains("/f is damaged");
                }
            }
        }
    }

    @Test
    void aFileShorterThanItsHeaderPromisesIsLagOnlyWhileItIsChanging() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SGX)) {
            Path file = Files.write(vault.path("f"), bytes(3 * CHUNK_BYTES));
            Path stored = vault.payload("f");
            long oneChunk = vault.fs.contents().offsetOf(1);

            for (long length : new long[] {oneChunk + 100, oneChunk + 1, oneChunk, 68, 0}) {
                halfWrite(stored, length);
                assertRefused(Reason.SYNCING, () -> Files.readAllBytes(file)).contains("only a part");
                assertRefused(Reason.SYNCING, () -> vault.write("f", "over it"));
                for (long hours : new long[] {-1, 1}) {
                    Files.setLastModifiedTime(
                            stored, FileTime.from(Instant.now().plus(Duration.ofHours(hours))));
                    assertRefused(Reason.DAMAGED, () -> Files.readAllBytes(file))
                            .contains("cut short");
                }
            }
        }
    }

    @Test
    void theHeaderOfAnUnfinishedReplacementCannotCutTheFinishedFile() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                Replacement next = vault.fs.replace(vault.path("f"))) {
            next.write(ByteBuffer.wrap(bytes(CHUNK_BYTES)));
            byte[] keptByStorage = Files.readAllBytes(Disk.children(vault.contentFolder("/")).stream()
                    .filter(file -> file.toString().endsWith(".tmp"))
                    .findAny()
                    .orElseThrow());
            next.write(ByteBuffer.wrap(bytes(CHUNK_BYTES)));
            next.commit(null);

            cut(Files.write(vault.payload("f"), keptByStorage), keptByStorage.length);

            assertRefused(Reason.DAMAGED, () -> Files.readAllBytes(vault.path("f")))
                    .contains("cut short");
        }
    }

    @ParameterizedTest
    @EnumSource
    void anImpossibleLengthIsDamageAndCanBeOverwritten(Mode mode) throws IOException {
        try (TestVault vault = new TestVault(tmp, mode)) {
            Path file = Files.write(vault.path("f"), bytes(100));
            long header = vault.fs.contents().offsetOf(0);
            for (long length = Files.size(vault.payload("f")) - 1; length >= 0; length--) {
                cut(vault.payload("f"), length);
                if (length != header || mode == Mode.SGX) {
                    assertRefused(Reason.DAMAGED, () -> Files.readAllBytes(file))
                            .contains("/f is damaged");
                }
            }
            assertThat(Files.size(file)).isPositive();
            assertThat(vault.fs.entry(file).problem()).hasMessageContaining("cut short");

            assertThat(Files.readString(vault.write("f", "repaired"))).isEqualTo("repaired");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aLinkCutAnywhereIsAnError(Mode mode) throws IOException {
        try (TestVault vault = new TestVault(tmp, mode)) {
            Path link = Files.createSymbolicLink(vault.path("l"), vault.path("target"));
            for (long length = Files.size(vault.payload("l")) - 1; length >= 0; length--) {
                cut(vault.payload("l"), length);
                assertRefused(Reason.DAMAGED, () -> Files.readSymbolicLink(link))
                        .contains("/l is damaged");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void flippedSwappedAndForeignChunksAreErrors(Mode mode) throws IOException {
        try (TestVault vault = new TestVault(tmp, mode)) {
            Path file = Files.write(vault.path("f"), bytes(2 * CHUNK_BYTES));
            byte[] sound = Files.readAllBytes(vault.payload("f"));
            int first = (int) vault.fs.contents().offsetOf(0);
            int second = (int) vault.fs.contents().offsetOf(1);
            byte[] copied = Files.readAllBytes(vault.fs
                    .entry(Files.copy(file, vault.path("copy")))
                    .attributes()
                    .fileKey());
            Files.write(file, bytes(2 * CHUNK_BYTES));
            byte[] overwritten = Files.readAllBytes(vault.payload("f"));

            for (ByteBuffer damaged : List.of(
                    ByteBuffer.wrap(sound.clone()).put(5, (byte) ~sound[5]),
                    ByteBuffer.wrap(sound.clone()).put(second + 99, (byte) ~sound[second + 99]),
                    ByteBuffer.wrap(sound.clone()).put(second, sound, first, second - first),
                    ByteBuffer.wrap(sound.clone()).put(first, copied, first, second - first),
                    ByteBuffer.wrap(overwritten).put(first, sound, first, second - first))) {
                Files.write(vault.payload("f"), damaged.array());
                assertRefused(Reason.DAMAGED, () -> Files.readAllBytes(file)).contains("verification");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatShrinksWhileOpenIsAnError(Mode mode) throws IOException {
        try (TestVault vault = new TestVault(tmp, mode);
                FileChannel channel = FileChannel.open(Files.write(vault.path("f"), bytes(100_000)))) {
            cut(vault.payload("f"), vault.fs.contents().offsetOf(1));

            assertRefused(Reason.DAMAGED, () -> channel.read(ByteBuffer.allocate(100_000)))
                    .contains("cut short");
        }
    }

    @Test
    void aDamagedFileIsNotResealedIntoASoundOne() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SGX)) {
            Path file = Files.write(vault.path("f"), bytes(100_000));
            flip(vault.payload("f"), 50_000);
            vault.epochs.rotate();
            Map<String, String> before = snapshot(vault.dir);

            assertRefused(Reason.DAMAGED, () -> Files.write(file, bytes(1), APPEND))
                    .contains("verification");
            assertThat(snapshot(vault.dir)).isEqualTo(before);
        }
    }
}
