package org.cloister.vault.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.Closeables;
import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.model.Problem;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.RecoveryKey;
import org.cloister.vault.internal.usecase.Sealing;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.SyncFolder;
import org.cloister.vault.internal.usecase.Trees;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.Workspaces;
import org.cloister.vault.internal.usecase.files.CopyOptions;
import org.cloister.vault.internal.usecase.files.CopyResult;
import org.cloister.vault.internal.usecase.files.LocalFolder;
import org.cloister.vault.internal.usecase.files.OutputFile;
import org.cloister.vault.internal.webdav.WebDavServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Storage, profiles and local files on disks in memory that follow the rules of Windows or macOS. */
class OtherSystemsTest {
    private static final FileTime LONG_AGO = FileTime.from(Instant.parse("2001-02-03T04:05:06Z"));
    private static final String LONG_NAME = "long".repeat(50);

    enum Disks {
        WINDOWS,
        MACOS
    }

    @AutoClose
    private FileSystem disk;

    @AutoClose
    private Workspace owner;

    private Path home;
    private Path vault;

    @ParameterizedTest
    @EnumSource
    void aVaultIsFilledConvertedRekeyedProtectedAndReadBack(Disks system) throws IOException {
        start(system);
        Path source = Files.createDirectories(home.resolve("Papers").resolve("Gru\u0308ße"));
        Files.setLastModifiedTime(Files.writeString(source.resolve(LONG_NAME), "text ".repeat(9000)), LONG_AGO);
        List<String> tree;
        try (OpenVault open = create(VaultMode.V1, () -> World.password(World.OLD))) {
            open.files().put(home.resolve("Papers"), "/", CopyOptions.DEFAULT, _ -> {});
            Trees.fill(open);
            leaveLitterIn(vault);
            tree = Trees.describe(open);
        }

        Password.Source between = () -> World.password(World.NEW);
        owner.rekeying().convert(vault, World.password(World.OLD), null, VaultMode.SGX, between, _ -> {});
        owner.rekeying().rekey(vault, between.get(), null, Story::password, _ -> {});
        owner.protecting().protect(vault, Story.password(), null, null);

        Path back = home.resolve("Back");
        try (OpenVault open = owner.vaults().open(vault, Story.password(), null, Intent.WRITE)) {
            assertThat(Trees.describe(open)).isEqualTo(tree).anyMatch(line -> line.startsWith("/Papers/Grüße/long"));
            Files.writeString(open.fileSystem().getPath("/2001"), "new");
            open.files().move("/docs", "/Papers");
            open.files().remove("/Papers/docs", true);
            assertThat(get(open, "/Papers", back).problems()).isEmpty();
            assertThat(get(open, "/Papers", back).files()).isOne();
        }
        Path copy = back.resolve("Grüße").resolve(LONG_NAME);
        assertThat(Files.readString(copy)).isEqualTo("text ".repeat(9000));
        assertThat(Files.getLastModifiedTime(copy)).isEqualTo(LONG_AGO);
        assertThat(owner.checking().check(vault, Story.password(), null).severity())
                .isEqualTo(Finding.Severity.HARMLESS);
    }

    /** Only the administrator, who would be on Linux, has a native engine. */
    @ParameterizedTest
    @EnumSource
    void aMemberJoinsWritesUnsealsAndIsRemoved(Disks system) throws IOException {
        start(system);
        try (Story story = new Story(home, Story.Setup.ONE_PERSON, EngineKind.SOFTWARE)) {
            story.grant("ben", "staff");
            leaveLitterIn(story.team);
            leaveLitterIn(story.vault);
            Sealing sealing = story.ben.workspace.sealing();
            ByteArrayOutputStream sealed = new ByteArrayOutputStream();
            Path unsealed = home.resolve("unsealed");

            story.ben.write("/note", "by Ben");
            sealing.seal(story.team, Policy.parse("staff"), new ByteArrayInputStream("secret".getBytes(UTF_8)), sealed);
            OutputFile.write(
                    unsealed, true, out -> sealing.unseal(null, new ByteArrayInputStream(sealed.toByteArray()), out));

            assertThat(story.ada.read("/note")).isEqualTo("by Ben");
            assertThat(Files.readString(unsealed)).isEqualTo("secret");
            assertPrivate(unsealed);
            assertPrivate(story.ben.workspace.home());

            story.administer().removeFromGroup("finance", Story.addresses("ben"));
            story.ada.write("/note", "after Ben");
            assertThatThrownBy(() -> story.ben.read("/note")).isInstanceOf(CloisterException.class);
        }
    }

    @ParameterizedTest
    @EnumSource
    void webDavStoresAndServes(Disks system) throws IOException {
        start(system);
        try (OpenVault open = create(VaultMode.SGX);
                WebDavServer server = WebDavServer.start(open.fileSystem().getPath("/"), 0)) {
            for (String text : List.of("first", "second")) {
                HttpURLConnection put = request(server, "PUT");
                put.setDoOutput(true);
                put.getOutputStream().write(text.getBytes(UTF_8));
                assertThat(put.getResponseCode()).isIn(201, 204);
                assertThat(request(server, "GET").getInputStream()).hasContent(text);
            }
            assertThat(open.files().exists("/a:b?")).isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource
    void getKeepsNamesApartThatTheDiskWouldMerge(Disks system) throws IOException {
        start(system);
        try (OpenVault open = create(VaultMode.SGX)) {
            for (String name : List.of("/NOTE", "/Note", "/other")) {
                Files.writeString(open.fileSystem().getPath(name), name);
            }
            for (int round = 0; round < 2; round++) {
                assertThat(get(open, "/", home.resolve("out")).problems())
                        .extracting(Problem::path)
                        .containsExactly("/Note");
                assertThat(Files.readString(home.resolve("out").resolve("NOTE")))
                        .isEqualTo("/NOTE");
            }
        }
    }

    @Test
    void getWritesNothingThatWindowsWouldTakeForSomethingElse() throws IOException {
        start(Disks.WINDOWS);
        List<String> refused = List.of(
                "..\\up",
                "a\\b",
                "end\\",
                "\\\\server\\share",
                "C:",
                "C:x",
                "G:\\x",
                "a:stream",
                "dot.",
                "...",
                ".. ",
                "CON",
                "nul.txt",
                "Com1.tar.gz",
                "LPT²",
                "aux .c",
                "CONOUT$",
                "what?",
                "a\nb",
                "x".repeat(256));
        List<String> fine = List.of(".hidden", "console.txt", "COM10", "日".repeat(255));
        Path out = home.resolve("out");
        try (OpenVault open = create(VaultMode.SGX)) {
            Path root = open.fileSystem().getPath("/");
            for (String name : Stream.concat(refused.stream(), fine.stream()).toList()) {
                Files.createFile(root.resolve(name));
            }
            Files.createSymbolicLink(root.resolve("link"), root.resolve("console.txt"));

            assertThat(get(open, "/", out).problems()).hasSize(refused.size() + 1);
        }
        assertThat(Disk.children(out)).map(Disk::nameOf).containsExactlyInAnyOrderElementsOf(fine);
        assertThat(Disk.children(home)).containsExactlyInAnyOrder(out, vault);
        assertThat(new LocalFolder(out).has("..\\out")).isFalse();
    }

    @Test
    void onWindowsAnOpenFileCanBeReplacedAndDeleted() throws IOException {
        start(Disks.WINDOWS);
        try (OpenVault open = create(VaultMode.SGX)) {
            Path file = Files.writeString(open.fileSystem().getPath("/", LONG_NAME), "old");
            try (InputStream old = Files.newInputStream(file)) {
                open.files().put(Files.writeString(home.resolve(LONG_NAME), "new"), "/", CopyOptions.DEFAULT, _ -> {});
                assertThat(Disk.children(file.getParent())).containsExactly(file);
                try (InputStream replaced = Files.newInputStream(file)) {
                    Files.delete(file);

                    assertThat(old).hasContent("old");
                    assertThat(replaced).hasContent("new");
                    assertThat(Disk.children(file.getParent())).isEmpty();
                }
            }
        }
    }

    @Test
    void withoutFileKeysAWriterStillSeesThatSyncHasReplacedItsFile() throws IOException {
        start(Disks.WINDOWS);
        try (OpenVault open = create(VaultMode.SGX)) {
            Path mine = Files.writeString(open.fileSystem().getPath("/mine"), "mine");
            Path theirs = Files.writeString(open.fileSystem().getPath("/theirs"), "sync");
            try (FileChannel writer = FileChannel.open(mine, WRITE)) {
                writer.write(ByteBuffer.wrap("work".getBytes(UTF_8)));
                writer.force(true);
                Path place = storedAt(mine);
                Files.delete(place);
                Files.move(storedAt(theirs), place);
            }
            List<String> contents = new ArrayList<>();
            for (Path file : Disk.children(mine.getParent())) {
                contents.add(Files.readString(file));
            }
            assertThat(contents).containsExactlyInAnyOrder("sync", "work");
        }
    }

    @Test
    void onWindowsARenameWaitsForAReader() throws IOException {
        start(Disks.WINDOWS);
        Path file = Files.writeString(home.resolve("record"), "old");
        InputStream reader = Files.newInputStream(file);

        assertThatThrownBy(() -> DurableFiles.replace(file, new byte[0])).isInstanceOf(AccessDeniedException.class);
        assertThat(Disk.children(home)).containsExactly(file);

        Thread writer = Thread.currentThread();
        Thread.ofPlatform().daemon().start(() -> {
            while (writer.getState() != Thread.State.TIMED_WAITING) {
                Thread.onSpinWait();
            }
            Closeables.closeQuietly(reader);
        });
        DurableFiles.replace(file, "new".getBytes(UTF_8));
        assertThat(Files.readString(file)).isEqualTo("new");
    }

    @Test
    void onWindowsARecoveryKeyIsPrivateAndAReplacedFileKeepsItsReaders() throws IOException {
        start(Disks.WINDOWS);
        create(VaultMode.SGX).close();
        Path file = home.resolve("key.txt");
        try (RecoveryKey key = owner.recovery().keyOf(vault, Story.password())) {
            key.saveTo(file);
        }
        assertPrivate(file);

        List<AclEntry> shared = List.of(AclEntry.newBuilder(aclOf(file).getAcl().getFirst())
                .setPrincipal(disk.getUserPrincipalLookupService().lookupPrincipalByGroupName("Users"))
                .build());
        aclOf(file).setAcl(shared);
        OutputFile.write(file, true, out -> out.write(1));
        assertThat(aclOf(file).getAcl()).isEqualTo(shared);
    }

    @Test
    void onWindowsGoogleDriveIsFoundAndAMissingDriveIsNamed() throws IOException {
        start(Disks.WINDOWS);
        Path google = Files.createDirectory(disk.getPath("G:\\My Drive"));
        Path oneDrive = Files.createDirectory(home.resolve("OneDrive - Acme"));

        assertThat(SyncFolder.under(home)).extracting(SyncFolder::path).containsExactly(google, oneDrive);
        assertThat(SyncFolder.around(disk.getPath("G:\\Shared drives\\x"), home))
                .isPresent();
        assertThatThrownBy(() -> DurableFiles.createFolders(disk.getPath("Z:\\vault")))
                .hasMessage("Z:\\: no such drive");
    }

    private void start(Disks system) throws IOException {
        disk = system == Disks.WINDOWS
                ? new WindowsFileSystem()
                : Jimfs.newFileSystem(Configuration.osX().toBuilder()
                        .setAttributeViews("basic", "owner", "posix", "unix")
                        .build());
        // A vault's locks go by its path, and are shared with every other test run on this machine.
        home = Files.createDirectories(
                disk.getPath("Zoë " + ProcessHandle.current().pid()).toAbsolutePath());
        vault = home.resolve("vault");
        owner = Workspaces.quick(home.resolveSibling("profile"), EngineKind.JVM, World.user(World.OLD));
    }

    private OpenVault create(VaultMode mode) throws IOException {
        return create(mode, Story::password);
    }

    private OpenVault create(VaultMode mode, Password.Source password) throws IOException {
        owner.vaults().create(vault, mode, VaultCipher.SIV_GCM, password);
        return owner.vaults().open(vault, password.get(), null, Intent.WRITE);
    }

    private static CopyResult get(OpenVault vault, String source, Path target) throws IOException {
        return vault.files().get(source, target, new CopyOptions(true, false), _ -> {});
    }

    private static Path storedAt(Path file) throws IOException {
        return (Path) Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    /** What Finder and Explorer put in folders that they show. */
    private static void leaveLitterIn(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path folder : paths.filter(Files::isDirectory).toList()) {
                for (String name : List.of(".DS_Store", "._x.c9r", "._x.rec", "desktop.ini", "Thumbs.db")) {
                    Files.writeString(folder.resolve(name), "litter");
                }
            }
        }
    }

    private static HttpURLConnection request(WebDavServer server, String method) throws IOException {
        HttpURLConnection request =
                (HttpURLConnection) server.uri().resolve("/a:b%3F").toURL().openConnection(Proxy.NO_PROXY);
        request.setRequestMethod(method);
        request.setRequestProperty(
                "Authorization",
                "Basic "
                        + Base64.getEncoder()
                                .encodeToString(server.uri().getUserInfo().getBytes(UTF_8)));
        return request;
    }

    private static void assertPrivate(Path path) throws IOException {
        if (Disk.isPosix(path)) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                    .endsWith("------");
        } else {
            assertThat(aclOf(path).getAcl())
                    .extracting(entry -> entry.principal().getName())
                    .containsExactly(System.getProperty("user.name"));
        }
    }

    private static AclFileAttributeView aclOf(Path path) {
        return Files.getFileAttributeView(path, AclFileAttributeView.class);
    }
}
