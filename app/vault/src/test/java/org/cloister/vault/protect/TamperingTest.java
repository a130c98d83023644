package org.cloister.vault.protect;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.vault.protect.Machine.assertRefused;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Problem;
import org.cloister.vault.internal.usecase.files.VaultFiles;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Storage does each thing that it can to each entry of a small vault in turn. */
class TamperingTest {
    private static final String LONG = "/docs/" + "a long name ".repeat(15);
    private static final List<String> FILES = List.of("/a", "/empty", "/docs/b", LONG, "/docs/deep/large");
    private static final List<String> LINKS = List.of("/link", "/docs/link");
    private static final List<String> FOLDERS = List.of("/docs", "/docs/deep");
    private static final int SEALED_CHUNK = 32 * 1024 + 28;
    private static final int HEADER = 68;

    @TempDir
    Path folder;

    private Machine machine;
    private final Map<String, Path> stored = new LinkedHashMap<>();
    private final Map<String, byte[]> older = new HashMap<>();

    /** Each entry has had an older version of the same size, and has the same size as the others of its kind. */
    @BeforeEach
    void fill() throws IOException {
        machine = Machine.in(folder).create();
        machine.open(files -> fill(files, "old"));
        for (String path : Stream.concat(FILES.stream(), LINKS.stream()).toList()) {
            stored.put(path, machine.stored(path));
            older.put(path, Files.readAllBytes(stored.get(path)));
        }
        machine.protect().open(files -> fill(files, "new"));
        assertThat(machine.check()).isEmpty();
    }

    @Test
    void aRolledBackFileOrLinkIsCaught() throws IOException {
        for (String path : stored.keySet()) {
            withBytes(stored.get(path), older.get(path), () -> assertCaught(path, "rolled it back"));
        }
    }

    @Test
    void aSwappedFileOrLinkIsCaught() throws IOException {
        List<String> paths = List.copyOf(stored.keySet());
        for (String path : paths) {
            for (int ahead : List.of(1, 2)) {
                Path other = stored.get(paths.get((paths.indexOf(path) + ahead) % paths.size()));
                withBytes(stored.get(path), Files.readAllBytes(other), () -> assertCaught(path, "is damaged"));
            }
        }
    }

    @Test
    void aDeletedEntryIsCaughtAndCanBeRemoved() throws IOException {
        for (String path : everything()) {
            Path entry = entryOf(path);
            Files.move(entry, folder.resolve("aside"));
            assertCaught(path, "deleted it");
            Files.move(folder.resolve("aside"), entry);
        }
        Files.delete(stored.get("/a"));
        machine.open(files -> Files.delete(files.getPath("/a")));
        assertThat(machine.check()).isEmpty();
    }

    @Test
    void anEntryThatIsBroughtBackIsCaughtAndCannotBeMoved() throws IOException {
        for (String path : everything()) {
            Path entry = entryOf(path);
            Path copy = Files.isDirectory(entry)
                    ? Machine.mirror(entry, folder.resolve("aside"))
                    : Files.copy(entry, folder.resolve("aside"));
            machine.open(files -> Files.move(files.getPath(path), files.getPath("/moved")));
            Files.move(copy, entry);
            assertCaught(path, "planted");
            machine.open(files -> {
                assertRefused(
                        Reason.DAMAGED, "planted", () -> Files.move(files.getPath(path), files.getPath("/clean")));
                Files.delete(files.getPath(path));
                Files.move(files.getPath("/moved"), files.getPath(path));
            });
        }
        assertThat(machine.check()).isEmpty();
    }

    @Test
    void anOldVersionCannotPoseAsAConflictCopy() throws IOException {
        Path file = stored.get("/a");
        Files.write(file.resolveSibling(Disk.nameOf(file).replace(".c9r", " (1).c9r")), older.get("/a"));
        assertThat(machine.check()).anyMatch(finding -> finding.message().contains("planted"));
    }

    @Test
    void aFolderThatLeadsElsewhereIsCaughtInAnUnlockedVault() throws IOException {
        machine.open(files -> Files.createDirectory(files.getPath("/other")));
        byte[] otherId = Files.readAllBytes(entryOf("/other").resolve("dir.c9r"));
        for (String path : FOLDERS) {
            Path id = entryOf(path).resolve("dir.c9r");
            machine.open(files -> {
                assertThat(files.getPath(path)).isNotEmptyDirectory();
                withBytes(
                        id,
                        otherId,
                        () -> assertRefused(Reason.DAMAGED, "swapped", () -> Files.list(files.getPath(path))));
            });
        }
    }

    @Test
    void eachRolledBackChunkOfAFileChangedInPlaceIsCaught() throws IOException {
        String path = FILES.getLast();
        Path file = stored.get(path);
        for (int chunk = 0; chunk < 3; chunk++) {
            byte[] before = Files.readAllBytes(file);
            long at = chunk * 32L * 1024;
            machine.open(files -> {
                try (FileChannel channel = FileChannel.open(files.getPath(path), WRITE)) {
                    channel.write(ByteBuffer.wrap(new byte[] {1}), at);
                }
            });
            byte[] mixed = Files.readAllBytes(file);
            int start = HEADER + chunk * SEALED_CHUNK;
            System.arraycopy(before, start, mixed, start, Math.min(SEALED_CHUNK, mixed.length - start));
            withBytes(file, mixed, () -> {
                assertRefused(Reason.DAMAGED, "rolled it back", () -> machine.read(path));
                assertThat(machine.check()).extracting(Finding::path).containsExactly(path);
                assertRefused(
                        Reason.DAMAGED,
                        "rolled it back",
                        () -> machine.open(files -> Files.writeString(files.getPath(path), "more", APPEND)));
            });
        }
        assertThat(machine.check()).isEmpty();
    }

    @Test
    void eachFileOfTheLedgerIsNeeded() throws IOException {
        machine.reset();
        try (Stream<Path> all = Files.walk(machine.vault().resolve("protection"))) {
            List<Path> rootAndBucket = all.filter(Files::isRegularFile).toList();
            assertThat(rootAndBucket).hasSize(2);
            for (Path file : rootAndBucket) {
                byte[] flipped = Files.readAllBytes(file);
                flipped[flipped.length / 2] ^= 1;
                withBytes(file, flipped, () -> assertRefused(Reason.DAMAGED, "rolled back", () -> machine.read("/a")));
                Files.move(file, folder.resolve("aside"));
                assertRefused(Reason.DAMAGED, "rolled back", () -> machine.read("/a"));
                Files.move(folder.resolve("aside"), file);
            }
        }
    }

    private void assertCaught(String path, String words) throws IOException {
        machine.open(files -> {
            Path entry = files.getPath(path);
            assertRefused(Reason.DAMAGED, words, () -> {
                if (LINKS.contains(path)) {
                    Files.readSymbolicLink(entry);
                } else if (FOLDERS.contains(path)) {
                    Files.list(entry).close();
                } else {
                    FileChannel.open(entry).close();
                }
            });
            assertThat(new VaultFiles(files).list("/", true).problems())
                    .extracting(Problem::path)
                    .containsExactly(path);
        });
        assertThat(machine.check())
                .filteredOn(finding -> finding.kind() == Finding.Kind.DAMAGED)
                .extracting(Finding::path)
                .containsExactly(path);
    }

    private static List<String> everything() {
        return Stream.of(FILES, LINKS, FOLDERS).flatMap(List::stream).toList();
    }

    /** What stands for a path in its parent's content folder. */
    private Path entryOf(String path) throws IOException {
        Path file = stored.get(path);
        if (file != null) {
            return Disk.nameOf(file).matches("(contents|symlink).c9r") ? file.getParent() : file;
        }
        List<String> id = new ArrayList<>();
        machine.open(files -> id.add(new ContentFolders((VaultFileSystem) files).idOf(files.getPath(path))));
        try (Stream<Path> all = Files.walk(machine.vault())) {
            for (Path each : all.filter(found -> found.endsWith("dir.c9r")).toList()) {
                if (Files.readString(each).equals(id.getFirst())) {
                    return each.getParent();
                }
            }
        }
        throw new AssertionError(path);
    }

    private interface Step {
        void run() throws IOException;
    }

    private static void withBytes(Path file, byte[] bytes, Step step) throws IOException {
        byte[] own = Files.readAllBytes(file);
        Files.write(file, bytes);
        step.run();
        Files.write(file, own);
    }

    private static void fill(FileSystem files, String text) throws IOException {
        Files.createDirectories(files.getPath(FOLDERS.getLast()));
        for (String path : FILES) {
            Files.writeString(
                    files.getPath(path), text.repeat(path.endsWith("large") ? 30_000 : path.endsWith("empty") ? 0 : 1));
        }
        for (String path : LINKS) {
            Files.deleteIfExists(files.getPath(path));
            Files.createSymbolicLink(files.getPath(path), files.getPath(text));
        }
    }
}
