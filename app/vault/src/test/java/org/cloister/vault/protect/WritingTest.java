package org.cloister.vault.protect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.vault.protect.Machine.assertRefused;

import com.google.common.util.concurrent.Futures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.vault.internal.fs.Replacement;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Honest writers are never taken for storage that cheats. */
class WritingTest {
    @TempDir
    Path folder;

    private Machine machine;

    @BeforeEach
    void create() throws IOException {
        machine = Machine.in(folder).create().protect();
    }

    @Test
    void writesCutsAndMovesOfAnOpenFileAcrossPages() throws IOException {
        Random random = new Random(8);
        Path plain = folder.resolve("plain");
        for (int round = 0; round < 4; round++) {
            machine.open(files -> {
                try (FileChannel model = FileChannel.open(plain, CREATE, WRITE);
                        FileChannel file = FileChannel.open(files.getPath("/f"), CREATE, WRITE)) {
                    for (int step = 0; step < 12; step++) {
                        byte[] bytes = new byte[random.nextInt(100_000) + 1];
                        random.nextBytes(bytes);
                        long at = (4 << 20) + (random.nextInt(12) - 6) * (random.nextBoolean() ? 32_768L : 30_001L);
                        for (FileChannel each : List.of(model, file)) {
                            if (step % 3 == 1) {
                                each.truncate(at);
                            } else {
                                each.write(ByteBuffer.wrap(bytes), at);
                            }
                        }
                        if (step == 5) {
                            Files.move(files.getPath("/f"), files.getPath("/g"));
                        } else if (step == 8) {
                            file.force(true);
                        }
                    }
                }
                Files.move(files.getPath("/g"), files.getPath("/f"));
            });
            machine.open(files ->
                    assertThat(Files.mismatch(files.getPath("/f"), plain)).isEqualTo(-1));
        }
        assertThat(machine.check()).isEmpty();
    }

    @Test
    void aCrashWithAFileOpenIsSettledByTheNextWriteAndAdmitsNoOtherFile() throws IOException {
        machine.write("/a", "old");
        machine.write("/b", "bbb");
        Machine crashed = Machine.in(folder.resolve("crashed"));
        machine.open(files -> {
            try (FileChannel file = FileChannel.open(files.getPath("/a"), WRITE)) {
                file.write(ByteBuffer.wrap(new byte[] {'c'}));
                Machine.mirror(machine.home(), crashed.home());
                Machine.mirror(machine.vault(), crashed.vault());
            }
        });
        assertThat(crashed.read("/a")).isEqualTo("cld");
        assertThat(crashed.check()).extracting(Finding::kind).containsExactly(Finding.Kind.UNFINISHED_WRITE);

        Path a = crashed.stored("/a");
        byte[] own = Files.readAllBytes(a);
        Files.copy(crashed.stored("/b"), a, REPLACE_EXISTING);
        crashed.write("/c", "");
        assertRefused(Reason.DAMAGED, "swapped", () -> crashed.read("/a"));
        Files.write(a, own);
        crashed.write("/c", "");
        assertThat(crashed.check()).isEmpty();
    }

    @Test
    void whatIsWrittenWhileStorageHidesTheFileIsKeptBesideIt() throws IOException {
        machine.write("/a", "old");
        Path stored = machine.stored("/a");
        byte[] old = Files.readAllBytes(stored);
        machine.open(files -> {
            try (FileChannel file = FileChannel.open(files.getPath("/a"), WRITE)) {
                Path aside = Files.move(stored, folder.resolve("aside"));
                file.write(UTF_8.encode("new"));
                Files.move(aside, stored);
            }
            Files.write(stored, old);
            try (Stream<Path> listed = Files.list(files.getPath("/"))) {
                assertThat(listed.toList()).map(Files::readString).containsExactlyInAnyOrder("old", "new");
            }
        });
    }

    @Test
    void aReaderFollowsAFileThatAnotherChangesInPlace() throws IOException {
        machine.write("/a", "x".repeat(100_000));
        machine.open(reading -> {
            try (FileChannel reader = FileChannel.open(reading.getPath("/a"))) {
                machine.open(writing -> Files.writeString(writing.getPath("/a"), "y", WRITE));
                ByteBuffer first = ByteBuffer.allocate(1);
                reader.read(first);
                assertThat(first.get(0)).isEqualTo((byte) 'y');
            }
        });
    }

    @Test
    void aBusyServerSeesEachChangeOfAnotherFileSystemAtOnce() throws IOException {
        machine.open(server -> {
            try (ExecutorService clients = Executors.newCachedThreadPool()) {
                List<Future<?>> done = new ArrayList<>();
                for (int client = 0; client < 12; client++) {
                    Path own = server.getPath("/client " + client);
                    done.add(clients.submit(() -> {
                        for (String text : List.of("one", "two")) {
                            replace(own, text);
                            replace(server.getPath("/shared"), "same");
                            assertThat(Files.readString(own)).isEqualTo(text);
                            assertThat(Files.readString(server.getPath("/shared")))
                                    .isEqualTo("same");
                            assertThat(((VaultFileSystem) server).list(own.getParent()))
                                    .allMatch(entry -> entry.problem() == null);
                        }
                        return own;
                    }));
                }
                machine.open(command -> {
                    for (int i = 0; i < 10; i++) {
                        replace(command.getPath("/rules"), "rule " + i);
                        assertThat(Files.readString(server.getPath("/rules"))).isEqualTo("rule " + i);
                    }
                });
                done.forEach(Futures::getUnchecked);
            }
        });
        assertThat(machine.check()).isEmpty();
    }

    private static void replace(Path file, String text) throws IOException {
        try (Replacement next = ((VaultFileSystem) file.getFileSystem()).replace(file)) {
            next.write(UTF_8.encode(text));
            next.commit(null);
        }
    }
}
