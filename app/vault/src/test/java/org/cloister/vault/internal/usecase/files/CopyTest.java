package org.cloister.vault.internal.usecase.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.fs.Fixtures.bytes;
import static org.cloister.vault.internal.fs.Fixtures.flip;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.Depth;
import org.cloister.vault.internal.fs.TestVault;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Problem;
import org.cloister.vault.internal.model.Progress;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CopyTest {
    private static final FileTime OLD = FileTime.from(Instant.parse("2001-02-03T04:05:06.123456Z"));
    private static final CopyOptions AS_DESTINATION = new CopyOptions(true, false);
    /** Enough to be read ahead. */
    private static final int LARGE = 5 * VaultFileSystem.BATCH_BYTES;

    @TempDir
    Path tmp;

    private TestVault vault;
    private VaultFiles files;
    private Path source;
    private Path out;
    private final List<Progress> progress = new ArrayList<>();

    @BeforeEach
    void open() throws IOException {
        vault = new TestVault(tmp, Mode.SGX);
        files = new VaultFiles(vault.fs);
        source = Files.createDirectory(tmp.resolve("source"));
        out = Files.createDirectory(tmp.resolve("out"));
    }

    @AfterEach
    void close() throws IOException {
        Thread.interrupted();
        vault.close();
    }

    @ParameterizedTest
    @EnumSource
    void aTreeComesBackWithItsLinksTimesAndPermissions(Mode mode) throws IOException {
        Files.write(Files.createDirectories(source.resolve("a/b")).resolve(TestVault.LONG), bytes(LARGE + 1));
        Files.createFile(
                source.resolve("script"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Files.createDirectory(source.resolve("empty"));
        Files.createSymbolicLink(source.resolve("to-folder"), Path.of("a"));
        Files.createSymbolicLink(source.resolve("dangling"), tmp.resolve("nowhere"));
        for (String path : snapshot(source).keySet()) {
            Files.getFileAttributeView(source.resolve(path), BasicFileAttributeView.class, NOFOLLOW_LINKS)
                    .setTimes(OLD, null, null);
        }
        try (TestVault other = new TestVault(tmp.resolve("other"), mode)) {
            files = new VaultFiles(other.fs);
            CopyResult expected = new CopyResult(4, LARGE + 1, 0, List.of(), List.of());

            assertThat(put(source, "/")).isEqualTo(expected);
            assertThat(progress.getLast()).isEqualTo(new Progress(LARGE + 1, LARGE + 1, 4, 4));
            assertThat(progress).hasSizeGreaterThan(4).isSortedAccordingTo(Comparator.comparing(Progress::bytes));
            progress.clear();
            assertThat(get("source", out)).isEqualTo(expected);
            assertThat(progress.getLast()).isEqualTo(new Progress(LARGE + 1, LARGE + 1, 4, 4));
        }
        Path copy = out.resolve("source");
        assertThat(snapshot(copy)).isEqualTo(snapshot(source));
        for (String path : snapshot(copy).keySet()) {
            assertThat(Files.getLastModifiedTime(copy.resolve(path), NOFOLLOW_LINKS))
                    .as(path)
                    .isEqualTo(OLD);
        }
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(copy.resolve("script"))))
                .isEqualTo("rwx------");
    }

    @Test
    void destinationsAreChosenAsByCp() throws IOException {
        Path file = Files.writeString(source.resolve("f"), "x");
        put(source, "new");
        put(source, "new");
        files.mkdir("t", false);
        files.put(source, "t", AS_DESTINATION, progress::add);
        put(source.resolve("."), "/");
        put(file, "renamed");
        assertThat(snapshot(vault.path("/")))
                .containsOnlyKeys("new", "new/f", "new/source", "new/source/f", "t", "t/f", "f", "renamed");

        get("t", out.resolve("new"));
        get("t", out.resolve("new"));
        files.get("t", out, AS_DESTINATION, progress::add);
        get("new/source/.", out.resolve("new/t"));
        get("f", out.resolve("renamed"));
        assertThat(snapshot(out)).containsOnlyKeys("new", "new/f", "new/t", "new/t/f", "f", "renamed");

        assertThatThrownBy(() -> put(file, "absent/")).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> put(file, "absent/f")).hasMessageStartingWith("/absent: no such folder");
        assertThatThrownBy(() -> put(tmp.resolve("absent"), "/")).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> get("absent", out)).hasMessageStartingWith("/absent: no such file");
        assertThatThrownBy(() -> get("f", out.resolve("absent/f"))).hasMessageEndingWith("absent: no such folder");
        assertRefused(Reason.INVALID_INPUT, () -> put(source, "f")).contains("only one of them is a folder");
        assertRefused(Reason.INVALID_INPUT, () -> files.put(file, "t", AS_DESTINATION, progress::add))
                .contains("only one of them is a folder");
    }

    @Test
    void updateCopiesOnlyWhatIsNewer() throws IOException {
        CopyOptions update = new CopyOptions(true, true);
        Path changed = Files.setLastModifiedTime(Files.writeString(source.resolve("changed"), "1"), OLD);
        Files.writeString(source.resolve("same"), "1");
        Files.createSymbolicLink(source.resolve("link"), Path.of("same"));
        files.put(source, "/", update, progress::add);
        files.get("/", out, update, progress::add);
        Files.writeString(changed, "22");

        CopyResult expected = new CopyResult(1, 2, 2, List.of(), List.of());
        assertThat(files.put(source, "/", update, progress::add)).isEqualTo(expected);
        assertThat(files.get("/", out, update, progress::add)).isEqualTo(expected);
        assertThat(snapshot(out)).isEqualTo(snapshot(source));
    }

    @Test
    void specialFilesAreSkippedWithANote() throws IOException {
        try (ServerSocketChannel socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            socket.bind(UnixDomainSocketAddress.of(source.resolve("socket")));

            assertThat(put(source, "/").notes()).singleElement().asString().contains("Skipped", "socket");
            assertThat(vault.names("source")).isEmpty();
        }
    }

    @Test
    void getGoesOnPastFaultsAndKeepsWhatItWouldHaveReplaced() throws IOException {
        Files.write(vault.path("a-damaged"), bytes(LARGE));
        Files.write(vault.path("b-damaged"), bytes(LARGE));
        vault.write("c-missing/f", "x");
        vault.write("d-sound", "x");
        flip(vault.payload("a-damaged"), LARGE);
        flip(vault.payload("b-damaged"), LARGE);
        Disk.deleteTree(vault.contentFolder("c-missing"));
        Files.writeString(out.resolve("a-damaged"), "old");

        assertThat(get("/", out).problems())
                .extracting(Problem::path, Problem::reason)
                .containsExactly(
                        tuple("/a-damaged", Reason.DAMAGED),
                        tuple("/b-damaged", Reason.DAMAGED),
                        tuple("/c-missing", Reason.SYNCING));
        assertThat(snapshot(out)).containsOnlyKeys("a-damaged", "d-sound");
        assertThat(out.resolve("a-damaged")).hasContent("old");
        assertThat(progress.getLast().files()).isEqualTo(progress.getLast().totalFiles());
    }

    @Test
    void cancellingLeavesBothSidesAsTheyWere() throws IOException {
        Path large = Files.write(source.resolve("f"), bytes(LARGE));
        Files.write(vault.path("f"), bytes(LARGE + 1));
        Map<String, String> before = snapshot(tmp);
        Consumer<Progress> cancel = any -> Thread.currentThread().interrupt();

        assertThatThrownBy(() -> files.put(large, "f", CopyOptions.DEFAULT, cancel))
                .isInstanceOf(InterruptedIOException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThatThrownBy(() -> files.get("f", large, CopyOptions.DEFAULT, cancel))
                .isInstanceOf(InterruptedIOException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(snapshot(tmp)).isEqualTo(before);
    }

    @ParameterizedTest
    @EnumSource
    void aFullDiskIsSaidPlainlyAndKeepsTheOldFile(Mode mode) throws IOException {
        Path large = Files.write(source.resolve("f"), bytes(LARGE));
        put(large, "/");
        try (FileSystem small = Jimfs.newFileSystem(
                        Configuration.unix().toBuilder().setMaxSize(LARGE / 2).build());
                TestVault full = new TestVault(small.getPath("/"), mode)) {
            full.write("f", "old");
            full.write(TestVault.LONG, "old");
            Path local = Files.writeString(small.getPath("/local"), "old");
            Map<String, String> before = snapshot(small.getPath("/"));

            for (String name : List.of("f", TestVault.LONG, "new", "new" + TestVault.LONG)) {
                assertThatThrownBy(() -> new VaultFiles(full.fs).put(large, name, CopyOptions.DEFAULT, progress::add))
                        .hasMessageStartingWith("Disk full");
            }
            assertThatThrownBy(() -> get("f", local)).hasMessageStartingWith("Disk full");
            assertThat(snapshot(small.getPath("/"))).isEqualTo(before);
        }
    }

    @Test
    void hostileNamesNeverLeadOutsideTheDestination() throws IOException {
        List<String> names =
                List.of("..", ".", "", "../escaped", tmp.resolve("escaped").toString(), "a\0b");
        for (String name : names) {
            vault.write("folder/escaped", "x");
            vault.renameInRoot("folder", name);
        }
        vault.write("x".repeat(300), "x");
        vault.write("z-sound", "x");

        assertThat(get("/", out).problems()).hasSize(names.size() + 1);
        assertThat(snapshot(out)).containsOnlyKeys("z-sound");
        assertThat(tmp.resolve("escaped")).doesNotExist();
    }

    @Test
    void getNeverWritesThroughALink() throws IOException {
        Path victim = Files.writeString(source.resolve("victim"), "safe");
        vault.fs.replaceWithLink(vault.path("folder"), source.toString(), null);
        vault.fs.replaceWithLink(vault.path("file"), victim.toString(), null);
        get("/", out);
        files.remove("folder", false);
        files.remove("file", false);
        vault.write("folder/victim", "hostile");
        vault.write("file", "hostile");

        assertThat(get("/", out).problems()).extracting(Problem::path).containsExactly("/folder");
        assertThat(out.resolve("file")).hasContent("hostile");
        assertThat(victim).hasContent("safe");
    }

    @Test
    void aLinkAndAFolderStoredUnderOneNameComeOutUnderTwo() throws IOException {
        vault.write("x/f", "x");
        vault.fs.replaceWithLink(vault.path("link"), source.toString(), null);
        Files.copy(vault.payload("link"), vault.entry("x").resolve("symlink.c9r"));

        assertThat(get("/", out).notes()).singleElement().asString().contains("conflict copy of x");
        assertThat(snapshot(out)).hasSize(4).containsEntry("x", "folder");
        assertThat(source).isEmptyDirectory();
    }

    @Test
    void putNeverFollowsALinkInTheVault() throws IOException {
        vault.write("a/f", "safe");
        vault.fs.replaceWithLink(vault.path("to-file"), "a/f", null);
        vault.fs.replaceWithLink(vault.path("to-folder"), "a", null);
        Path file = Files.writeString(source.resolve("f"), "new");

        put(file, "to-file");
        assertThatThrownBy(() -> put(file, "to-folder/f")).hasMessage("/to-folder is not a folder.");
        assertThat(vault.read("to-file")).isEqualTo("new");
        assertThat(vault.read("a/f")).isEqualTo("safe");
    }

    @Test
    void whatCannotWorkIsRefusedBeforeAnythingChanges() throws IOException {
        vault.write("vault/f", "x");
        Files.createFile(source.resolve("a"));
        Files.createFile(source.resolve("caf\u00e9"));
        Files.createFile(source.resolve("cafe\u0301"));
        Files.createDirectories(out.resolve("d/".repeat(Depth.MAX + 1)));
        Map<String, String> before = snapshot(vault.dir);

        assertRefused(Reason.INVALID_INPUT, () -> put(tmp, "/")).contains("holds this vault");
        assertRefused(Reason.INVALID_INPUT, () -> put(source, "/")).contains("one name in a vault");
        assertRefused(Reason.INVALID_INPUT, () -> put(out, "/")).contains("nested more than");
        assertRefused(Reason.INVALID_INPUT, () -> get("vault/f", vault.dir)).contains("cleartext would be synced");
        assertThat(get("/", tmp).problems())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("cleartext would be synced");
        assertThat(snapshot(vault.dir)).isEqualTo(before);
    }

    @Test
    void aNameThatIsNoTextIsRefused() throws IOException {
        Files.createFile(Path.of(URI.create(source.toUri() + "bad%FF")));

        assertRefused(Reason.INVALID_INPUT, () -> put(source, "/")).contains("not valid text");
    }

    private CopyResult put(Path from, String to) throws IOException {
        return files.put(from, to, CopyOptions.DEFAULT, progress::add);
    }

    private CopyResult get(String from, Path to) throws IOException {
        return files.get(from, to, CopyOptions.DEFAULT, progress::add);
    }
}
