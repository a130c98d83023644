package org.cloister.vault.internal.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.Engine.CHUNK_BYTES;
import static org.cloister.vault.internal.fs.Fixtures.bytes;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.cloister.vault.internal.model.Failures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChannelTest {
    private static final FileTime OLD = FileTime.from(Instant.parse("2001-02-03T04:05:06Z"));

    @TempDir
    Path tmp;

    @ParameterizedTest
    @EnumSource
    void randomOperationsMatchAPlainFile(Mode mode) throws IOException {
        Random random = new Random(mode.ordinal());
        Path plainFile = tmp.resolve("plain");
        try (TestVault vault = new TestVault(tmp, mode);
                FileChannel plain = FileChannel.open(plainFile, READ, WRITE, CREATE)) {
            FileChannel[] channels = {
                FileChannel.open(vault.path("f"), READ, WRITE, CREATE), FileChannel.open(vault.path("f"), READ, WRITE)
            };
            for (int step = 0; step < 600; step++) {
                FileChannel ours = channels[random.nextInt(2)];
                int at = nearABoundary(random, 6);
                int length = nearABoundary(random, step % 100 == 0 ? 70 : 3);
                switch (random.nextInt(10)) {
                    case 0, 1, 2, 3 -> {
                        byte[] data = new byte[length];
                        random.nextBytes(data);
                        ByteBuffer source =
                                buffer(random, length).mark().put(data).reset();
                        assertThat(ours.write(source, at)).isEqualTo(plain.write(ByteBuffer.wrap(data), at));
                        assertThat(source.hasRemaining()).isFalse();
                    }
                    case 4, 5, 6 -> {
                        ByteBuffer expected = ByteBuffer.allocate(length);
                        ByteBuffer actual = buffer(random, length);
                        int start = actual.position();
                        assertThat(ours.position(at).read(actual))
                                .as("step %d", step)
                                .isEqualTo(plain.read(expected, at));
                        assertThat(actual.flip().position(start))
                                .as("step %d", step)
                                .isEqualTo(expected.flip());
                        assertThat(ours.position()).isEqualTo(at + expected.limit());
                    }
                    case 7 -> {
                        ours.truncate(at);
                        plain.truncate(at);
                    }
                    case 8 -> vault.epochs.rotate();
                    default -> {
                        channels[0].close();
                        channels[1].close();
                        assertThat(Files.mismatch(vault.path("f"), plainFile))
                                .as("step %d", step)
                                .isEqualTo(-1);
                        channels[0] = FileChannel.open(vault.path("f"), READ, WRITE);
                        channels[1] = FileChannel.open(vault.path("f"), READ, WRITE);
                    }
                }
                assertThat(channels[0].size()).isEqualTo(plain.size()).isEqualTo(Files.size(vault.path("f")));
            }
        }
    }

    private static int nearABoundary(Random random, int chunks) {
        int boundary = random.nextInt(chunks) * CHUNK_BYTES;
        return Math.max(0, boundary + (random.nextBoolean() ? random.nextInt(-1, 2) : random.nextInt(CHUNK_BYTES)));
    }

    private static ByteBuffer buffer(Random random, int length) {
        int start = random.nextInt(3);
        return (random.nextBoolean() ? ByteBuffer.allocate(start + length) : ByteBuffer.allocateDirect(start + length))
                .position(start);
    }

    @Test
    void appendsFromManyThreadsAreAllKept() throws Exception {
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                var threads = Executors.newFixedThreadPool(4)) {
            List<Callable<Path>> appends = IntStream.range(0, 200)
                    .<Callable<Path>>mapToObj(i -> () -> {
                        if (i % 50 == 0) {
                            vault.epochs.rotate();
                        }
                        return Files.writeString(vault.path("log"), "%0999d\n".formatted(i), CREATE, APPEND);
                    })
                    .toList();
            for (Future<Path> append : threads.invokeAll(appends)) {
                append.get();
            }
            assertThat(vault.read("log").lines().map(Integer::valueOf))
                    .containsExactlyInAnyOrderElementsOf(
                            IntStream.range(0, 200).boxed().toList());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void channelsFollowAMoveAndOutliveBeingReplacedOrDeleted(boolean longNames) throws IOException {
        String prefix = longNames ? TestVault.LONG : "";
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                FileChannel moved = FileChannel.open(vault.write(prefix + "new", "new"), READ, WRITE);
                FileChannel replaced = FileChannel.open(vault.write("d/" + prefix + "old", "old"), READ, WRITE)) {
            Path target = Files.move(vault.path(prefix + "new"), vault.path("d/" + prefix + "old"), ATOMIC_MOVE);
            vault.epochs.rotate();
            moved.write(UTF_8.encode("er"), 3);
            replaced.write(UTF_8.encode("est"), 3);

            assertThat(Files.readString(target)).isEqualTo("newer");
            assertThat(Channels.newInputStream(replaced).readAllBytes())
                    .asString()
                    .isEqualTo("oldest");

            Files.delete(target);
            Files.delete(vault.path("d"));
            vault.epochs.rotate();
            moved.write(UTF_8.encode("!"), 5);

            assertThat(Channels.newInputStream(moved).readAllBytes()).asString().isEqualTo("newer!");
            assertThat(vault.names("/")).isEmpty();
            assertThat(snapshot(vault.dir).keySet()).noneMatch(name -> name.endsWith(".tmp"));
        }
    }

    @Test
    void aFileThatASyncClientReplacedIsNeitherClobberedNorLost() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                FileChannel held = FileChannel.open(vault.write("f", "mine"), WRITE)) {
            vault.write("arriving", "theirs");
            Files.move(vault.payload("arriving"), vault.payload("f"), StandardCopyOption.REPLACE_EXISTING);
            vault.epochs.rotate();
            held.write(UTF_8.encode("MINE"));
            held.close();

            assertThat(vault.read("f")).isEqualTo("theirs");
            assertThat(vault.names("/")).hasSize(2).last().asString().startsWith("f (rescued ");
            assertThat(vault.read(vault.names("/").getLast())).isEqualTo("MINE");
        }
    }

    @Test
    void aNewChannelSeesWhatAnotherProcessChangedInPlace() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                VaultFileSystem other = vault.open(null);
                FileChannel held = FileChannel.open(vault.write("f", "a"))) {
            Files.writeString(other.getPath("/f"), "b", APPEND);
            Files.writeString(vault.path("f"), "c", APPEND);

            assertThat(Files.readString(other.getPath("/f"))).isEqualTo("abc");
            assertThat(held.size()).isEqualTo(3);
        }
    }

    @ParameterizedTest
    @EnumSource
    void readingKeepsTheTimeAndEditingAdvancesIt(Mode mode) throws IOException {
        try (TestVault vault = new TestVault(tmp, mode)) {
            Path file = vault.path("f");
            try (FileChannel channel = FileChannel.open(file, WRITE, CREATE)) {
                channel.write(ByteBuffer.wrap(bytes(70_000)));
                Files.setLastModifiedTime(file, OLD);
            }
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-x---"));
            vault.epochs.rotate();
            Files.readAllBytes(file);
            FileChannel.open(file, WRITE).close();
            assertThat(Files.getLastModifiedTime(file)).isEqualTo(OLD);

            Files.write(file, bytes(1), WRITE);
            assertThat(Files.getLastModifiedTime(vault.payload("f")))
                    .isGreaterThan(OLD)
                    .isEqualTo(Files.getLastModifiedTime(file));
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rwxr-x---");
        }
    }

    @Test
    void anInterruptDoesNotBreakTheSharedFile() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                FileChannel channel = FileChannel.open(vault.write("f", "abc"), READ, WRITE)) {
            Thread.currentThread().interrupt();
            try {
                channel.write(UTF_8.encode("d"), 3);
            } finally {
                assertThat(Thread.interrupted()).isTrue();
            }
            assertThat(vault.read("f")).isEqualTo("abcd");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFullDiskKeepsWhatAnAppendFound(Mode mode) throws IOException {
        try (FileSystem small = Jimfs.newFileSystem(
                        Configuration.unix().toBuilder().setMaxSize(400_000).build());
                TestVault vault = new TestVault(small.getPath("/"), mode)) {
            Path file = Files.write(vault.path("f"), bytes(40_000));
            try (FileChannel channel = FileChannel.open(file, APPEND)) {
                assertThatThrownBy(() -> channel.write(ByteBuffer.wrap(bytes(500_000))))
                        .isInstanceOfSatisfying(
                                IOException.class,
                                e -> assertThat(Failures.isDiskFull(e)).isTrue());
            }
            byte[] kept = Files.readAllBytes(file);
            assertThat(Arrays.copyOf(kept, 40_000)).isEqualTo(bytes(40_000));
        }
    }

    @Test
    void aGapLargerThanTheDiskIsRefusedAtOnce() throws IOException {
        try (FileSystem small = Jimfs.newFileSystem(
                        Configuration.unix().toBuilder().setMaxSize(4_000_000).build());
                TestVault vault = new TestVault(small.getPath("/"), Mode.SGX);
                FileChannel channel = FileChannel.open(vault.path("f"), WRITE, CREATE)) {
            assertThatThrownBy(() -> channel.write(ByteBuffer.allocate(1), 1L << 40))
                    .hasMessageContaining("No space");
            assertThatThrownBy(() -> channel.write(ByteBuffer.allocate(1), Long.MAX_VALUE))
                    .hasMessageContaining("too large");
            assertThat(channel.size()).isZero();
        }
    }

    @Test
    void channelsKeepToTheirModesAndTransfer() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                FileChannel in = FileChannel.open(Files.write(vault.path("a"), bytes(300_000)));
                FileChannel out = FileChannel.open(vault.path("b"), WRITE, CREATE_NEW, SYNC)) {
            assertThatThrownBy(() -> in.write(ByteBuffer.allocate(1))).isInstanceOf(NonWritableChannelException.class);
            assertThatThrownBy(() -> out.read(ByteBuffer.allocate(1))).isInstanceOf(NonReadableChannelException.class);
            assertThatThrownBy(() -> Files.createFile(vault.path("a"))).isInstanceOf(FileAlreadyExistsException.class);

            assertThat(in.transferTo(0, 200_000, out)).isEqualTo(200_000);
            assertThat(out.transferFrom(in.position(200_000), 200_000, Long.MAX_VALUE))
                    .isEqualTo(100_000);
            assertThat(Files.readAllBytes(vault.path("b"))).isEqualTo(bytes(300_000));

            vault.fs.close();
            assertThatThrownBy(() -> in.read(ByteBuffer.allocate(1), 0)).isInstanceOf(ClosedChannelException.class);
        }
    }
}
