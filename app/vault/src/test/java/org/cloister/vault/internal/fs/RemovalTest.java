package org.cloister.vault.internal.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.Engine.CHUNK_BYTES;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.fs.Fixtures.bytes;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;

import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.cryptor.ContentCipher;
import org.cloister.crypto.internal.cryptor.ContentKey;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** R12, with keys: the removed member keeps every epoch key and content key, and tries them on all that storage holds. */
class RemovalTest {
    private static final byte[] SECRET = "written after the removal".getBytes(UTF_8);
    private static final int SEALED_CHUNK = CHUNK_BYTES + Engine.OVERHEAD_BYTES;

    @TempDir
    Path tmp;

    private TestVault vault;
    private ContentCipher removedMember;
    private final List<ContentKey> keptKeys = new ArrayList<>();

    @BeforeEach
    void writeAFile() throws IOException {
        vault = new TestVault(tmp, Mode.SGX);
        Files.write(vault.path("old"), bytes(100_000));
    }

    @AfterEach
    void close() throws IOException {
        vault.close();
    }

    @Test
    void theKeptKeysDoReadWhatIsWrittenWithoutARotation() throws IOException {
        keepKeys();
        Files.write(vault.path("old"), SECRET, WRITE);

        assertThat(leaks()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"new", "overwrite", "in place", "append", "replace", "copy", "link"})
    void nothingWrittenAfterwardsCanBeRead(String how) throws IOException {
        keepKeys();
        vault.epochs.rotate();
        Path old = vault.path("old");
        switch (how) {
            case "new" -> Files.write(vault.path("new"), SECRET);
            case "overwrite" -> Files.write(old, SECRET);
            case "in place" -> Files.write(old, SECRET, WRITE);
            case "append" -> Files.write(old, SECRET, APPEND);
            case "replace" -> Files.copy(Files.write(vault.path("new"), SECRET), old, REPLACE_EXISTING);
            case "copy" -> Files.write(Files.copy(old, vault.path("copy")), SECRET, WRITE);
            default -> vault.fs.replaceWithLink(old, new String(SECRET, UTF_8), null);
        }

        assertThat(leaks()).isFalse();
        assertThat(opensSecret(vault.cryptor(vault.epochs).contents(), List.of()))
                .isTrue();
    }

    @Test
    void norWhatAChannelHeldOpenWrites() throws IOException {
        try (FileChannel held = FileChannel.open(vault.path("old"), WRITE);
                FileChannel reader = FileChannel.open(vault.path("old"))) {
            held.write(ByteBuffer.wrap(bytes(10)), 50_000);
            keepKeys();
            vault.epochs.rotate();
            held.write(ByteBuffer.wrap(SECRET), 50_010);

            assertThat(leaks()).isFalse();
            ByteBuffer expected =
                    ByteBuffer.wrap(bytes(100_000)).put(50_000, bytes(10)).put(50_010, SECRET);
            assertThat(Channels.newInputStream(reader).readAllBytes()).isEqualTo(expected.array());
        }
    }

    @Test
    void norTheRestOfOneLongWrite() throws IOException {
        byte[] data = bytes(3 * Contents.BATCH_BYTES);
        System.arraycopy(SECRET, 0, data, Contents.BATCH_BYTES, SECRET.length);
        try (Replacement replacement = vault.fs.replace(vault.path("new"))) {
            keepKeys();
            vault.epochs.rotateAfter(1);
            replacement.write(ByteBuffer.wrap(data));
            assertThat(leaks()).isFalse();
            replacement.commit(null);
        }
        assertThat(Files.readAllBytes(vault.path("new"))).isEqualTo(data);
    }

    @Test
    void aSecondRemovalDuringTheResealStartsItAgain() throws IOException {
        vault.epochs.rotate();
        keepKeys();
        vault.epochs.rotateAfter(1);
        Files.write(vault.path("old"), SECRET, APPEND);

        assertThat(leaks()).isFalse();
        assertThat(Files.size(vault.path("old"))).isEqualTo(100_000 + SECRET.length);
    }

    @Test
    void everyChangeIsRefusedWhenTheKeyringRefuses() throws IOException {
        Path old = vault.path("old");
        try (FileChannel held = FileChannel.open(old, WRITE)) {
            Map<String, String> before = snapshot(vault.dir);
            vault.epochs.refuseWrites(CloisterException.syncing("team folder out of reach"));

            for (ThrowingCallable change : List.<ThrowingCallable>of(
                    () -> held.write(ByteBuffer.wrap(SECRET)),
                    () -> held.truncate(5),
                    () -> held.truncate(0),
                    () -> Files.createFile(vault.path("new")),
                    () -> Files.createDirectory(vault.path("new")),
                    () -> Files.createSymbolicLink(vault.path("new"), old),
                    () -> Files.move(old, vault.path("new")),
                    () -> Files.setLastModifiedTime(old, FileTime.fromMillis(0)),
                    () -> Files.delete(old))) {
                assertRefused(Reason.SYNCING, change).contains("out of reach");
            }
            assertThat(snapshot(vault.dir)).isEqualTo(before);
            assertThat(Files.readAllBytes(old)).isEqualTo(bytes(100_000));
        }
    }

    private void keepKeys() throws IOException {
        removedMember = vault.cryptor(vault.epochs.keptByRemovedMember()).contents();
        keptKeys.addAll(keysInStorage(removedMember));
        assertThat(keptKeys).isNotEmpty();
    }

    private boolean leaks() throws IOException {
        return opensSecret(removedMember, keptKeys);
    }

    private boolean opensSecret(ContentCipher cipher, List<ContentKey> kept) throws IOException {
        List<ContentKey> keys = new ArrayList<>(kept);
        keys.addAll(keysInStorage(cipher));
        for (byte[] file : storage()) {
            for (int number = 0, at = 68; at < file.length; number++, at += SEALED_CHUNK) {
                for (ContentKey key : keys) {
                    ByteBuffer clear = ByteBuffer.allocate(CHUNK_BYTES);
                    if (key.open(number, ByteBuffer.wrap(file, at, Math.min(SEALED_CHUNK, file.length - at)), clear)
                            && Bytes.indexOf(clear.array(), SECRET) >= 0) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private List<ContentKey> keysInStorage(ContentCipher cipher) throws IOException {
        List<ContentKey> keys = new ArrayList<>();
        for (byte[] file : storage()) {
            try {
                cipher.openHeader(Arrays.copyOf(file, 68)).ifPresent(keys::add);
            } catch (CloisterException underAnotherEpoch) {
                // Its chunks are still tried with every key that did open.
            }
        }
        return keys;
    }

    private List<byte[]> storage() throws IOException {
        List<byte[]> files = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(vault.dir.resolve("d"))) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.add(Files.readAllBytes(file));
            }
        }
        return files;
    }
}
