package org.cloister.vault.internal.usecase.mount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.cloister.vault.internal.usecase.Programs.succeeds;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.fs.TestVault;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.cloister.vault.internal.model.MountStatus;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.TestOpenVaults;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(300)
class MountTest {
    @TempDir
    Path tmp;

    private final List<String> told = new CopyOnWriteArrayList<>();
    private Mounts mounts;
    private Path here;

    @BeforeEach
    void deepProfile() {
        mounts = new Mounts(tmp.resolve("too long for a socket's address ".repeat(4)));
        here = tmp.resolve("mounted here");
    }

    @Test
    void aSharedMountWaitsForItsTeamRotatesUnderOpenFilesAndLocksWhenItsMemberIsRemoved() throws Exception {
        MountOptions options = onFolder(here, false);
        try (Story story = new Story(tmp)) {
            story.ada.write("/untouched", "old");
            story.ada.write("/held", "old");
            try (Mount mount = mounts.mount(story.vault, options, story.ada::open, told::add);
                    OpenVault bens = story.ben.open(Intent.READ)) {
                Path away = Files.move(story.team, tmp.resolve("away"));
                until(() -> mount.status().readOnlyBecause() != null);
                assertThatIOException()
                        .isThrownBy(() -> Files.writeString(here.resolve("new"), "x"))
                        .withMessageContaining("Read-only file system");
                assertThat(here.resolve("untouched")).hasContent("old");
                Files.move(away, story.team);
                until(() -> mount.status().readOnlyBecause() == null);
                assertThat(told).anyMatch(notice -> notice.contains("read-only for now"));

                try (OutputStream held = Files.newOutputStream(here.resolve("held"), APPEND)) {
                    held.write(" before".getBytes(UTF_8));
                    assertThat(Files.readString(bens.fileSystem().getPath("/held")))
                            .isEqualTo("old before");
                    int epochs = story.keyring("epoch").size();
                    story.administer().removeFromGroup("finance", Story.addresses("ben"));
                    held.write(" after".getBytes(UTF_8));
                    assertThat(story.keyring("epoch")).hasSize(epochs + 1);
                }
                assertThat(here.resolve("held")).hasContent("old before after");
                assertThat(Files.readString(bens.fileSystem().getPath("/untouched")))
                        .isEqualTo("old");
                assertThatExceptionOfType(CloisterException.class)
                        .isThrownBy(() -> Files.readString(bens.fileSystem().getPath("/held")));

                story.administer().removeFromGroup("finance", Story.addresses("ada"));
                assertThatIOException().isThrownBy(mount::await).withMessageContaining("You were removed from finance");
                assertThat(here).isEmptyDirectory();
                assertThat(Mounts.isInUse(story.vault)).isFalse();
            }
        }
    }

    @Test
    void aTeamFolderThatHangsDoesNotKeepAMountOpen() throws Exception {
        mounts = new Mounts(tmp.resolve("profile"), Duration.ofMillis(200));
        try (Story story = new Story(tmp)) {
            TestOpenVaults.Shared shared = TestOpenVaults.asMember(story.ada.workspace, story.vault);
            Mount mount = mounts.mount(
                    story.vault,
                    new MountOptions(new MountOptions.WebDav(0), false, null),
                    _ -> shared.vault(),
                    told::add);
            synchronized (shared.keyring()) {
                until(() -> Thread.getAllStackTraces().keySet().stream()
                        .anyMatch(thread ->
                                thread.getName().equals("mount-keys") && thread.getState() == Thread.State.BLOCKED));

                assertThatIOException()
                        .isThrownBy(() -> mounts.lock(story.vault, true))
                        .withMessageContaining("is unmounted, but");

                until(() -> !shared.vault().fileSystem().isOpen());
                assertThat(mounts.list()).isEmpty();
                assertThatIOException().isThrownBy(mount::await).withMessageContaining("does not answer");
            }
            until(() -> catchThrowable(shared.vault()::poll) instanceof IllegalStateException);
        }
    }

    @Test
    void aMountWhoseWatcherFailsLocks() throws Exception {
        MountOptions options = new MountOptions(new MountOptions.Nowhere(), false, null);
        try (Story story = new Story(tmp);
                Mount mount = mounts.mount(story.vault, options, story.ada::open, notice -> {
                    throw new IllegalStateException(notice);
                })) {
            Files.move(story.team, tmp.resolve("away"));

            assertThatIOException().isThrownBy(mount::await).withMessageContaining("could no longer be watched");
            assertThat(Mounts.isInUse(story.vault)).isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SGX", "SIV_GCM"})
    void readOnlyBrowsingNamesWhatIsWrongAndChangesNothing(Mode mode) throws Exception {
        MountOptions options = onFolder(here, true);
        try (TestVault vault = new TestVault(tmp, mode)) {
            for (String name : List.of("both", "damaged", "cloud/one", "cloud/two")) {
                vault.write(name, "some text");
            }
            Path both = vault.payload("both");
            Files.copy(both, both.resolveSibling(both.getFileName().toString().replace(".c9r", " (1).c9r")));
            Files.write(vault.payload("damaged"), new byte[] {1}, APPEND);
            for (Path file : List.of(vault.payload("cloud/one"), vault.payload("cloud/two"))) {
                Files.move(file, file.resolveSibling("." + file.getFileName() + ".icloud"));
            }
            Map<Path, String> before = describe(vault.dir);

            try (Mount mount = mount(vault, options);
                    Stream<Path> tree = Files.walk(here)) {
                assertThat(tree).hasSize(7);
                assertThat(here.resolve("both")).hasContent("some text");
                assertThatIOException()
                        .isThrownBy(() -> Files.readString(here.resolve("damaged")))
                        .withMessageContaining("Input/output error");
                assertThatIOException()
                        .isThrownBy(() -> Files.delete(here.resolve("both")))
                        .withMessageContaining("Read-only file system");
                assertThat(String.join("\n", mount.status().notices()))
                        .contains("1 conflict copy in /", "2 files not downloaded in /cloud", "/damaged is damaged");
            }
            assertThat(describe(vault.dir)).isEqualTo(before);
        }
    }

    @Test
    void twoVaultsOfOneNameBothMountAndBadPlacesAreRefused() throws Exception {
        MountOptions options = onFolder(here, false);
        Path there = tmp.resolve("there");
        try (TestVault one = new TestVault(tmp.resolve("one"), Mode.SGX);
                TestVault two = new TestVault(tmp.resolve("two"), Mode.SIV_GCM);
                Mount _ = mount(one, options)) {
            Map.of(here, "mounted on", two.dir.resolve("m"), "own folder", tmp, "not an empty folder")
                    .forEach((place, why) -> assertThatIOException()
                            .isThrownBy(() -> mount(two, onFolder(place, false)))
                            .withMessageContaining(why));
            assertThatIOException()
                    .isThrownBy(() -> mount(one, onFolder(there, false)))
                    .withMessageContaining("already");
            try (Mount _ = mount(two, onFolder(there, false))) {
                Files.writeString(there.resolve("f"), "two");
                assertThat(two.read("f")).isEqualTo("two");
                assertThat(here).isEmptyDirectory();
                assertThat(mounts.list()).hasSize(2);
                assertThat(mounts.lock(here, false)).isPresent();
                assertThat(mounts.lock(here, false)).isEmpty();
                assertThat(mounts.list()).extracting(MountStatus::place).containsExactly(there.toString());
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SGX", "SIV_GCM"})
    void aFullDiskMountsReadOnlyUntilThereIsRoomAndThenSaysWhenItFills(Mode mode) throws Exception {
        MountOptions options = onFolder(here, false);
        Path disk = Files.createDirectory(tmp.resolve("disk"));
        assumeTrue(succeeds("mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", disk), "A small disk takes root.");
        try (TestVault vault = new TestVault(disk, mode)) {
            vault.write("kept", "text");
            assertThatIOException().isThrownBy(() -> Files.write(disk.resolve("filler"), new byte[1 << 20]));
            try (Mount mount = mount(vault, options)) {
                assertThat(told).containsExactly("The vault is read-only for now. Its disk is full. Free some space.");
                assertThatIOException()
                        .isThrownBy(() -> Files.createFile(here.resolve("new")))
                        .withMessageContaining("Read-only file system");

                Files.delete(disk.resolve("filler"));
                until(() -> mount.status().readOnlyBecause() == null);
                assertThatIOException()
                        .isThrownBy(() -> Files.write(here.resolve("kept"), new byte[2 << 20], APPEND))
                        .withMessageContaining("No space left on device");
                assertThat(Files.readString(here.resolve("kept"))).startsWith("text");
                Files.delete(here.resolve("kept"));
            }
            assertThat(succeeds("mount", "-o", "remount,ro", disk)).isTrue();
            try (Mount mount = mount(vault, options)) {
                assertThat(mount.status().readOnlyBecause()).contains("read-only disk");
            }
        } finally {
            succeeds("umount", "-l", disk);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SGX", "SIV_GCM"})
    void lockingNamesWhatIsOpenAndWaitsForForce(Mode mode) throws Exception {
        MountOptions options = onFolder(here, false);
        try (TestVault vault = new TestVault(tmp, mode)) {
            try (Mount mount = mount(vault, options)) {
                OutputStream held = Files.newOutputStream(here.resolve("draft"));
                held.write('x');

                assertThatIOException().isThrownBy(() -> mount.lock(false)).withMessageContaining("/draft");
                assertThat(here.resolve("draft")).exists();
                mount.lock(true);
                assertThatIOException().isThrownBy(held::close);
            }
            assertThat(vault.read("draft")).isEqualTo("x");
            assertThat(here).isEmptyDirectory();
        }
    }

    @Test
    void anUnmountFromOutsideLocks() throws Exception {
        MountOptions options = onFolder(here, false);
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                Mount mount = mount(vault, options)) {
            assertThat(succeeds("fusermount3", "-u", here)).isTrue();
            mount.await();

            assertThat(mounts.list()).isEmpty();
        }
    }

    @Test
    void webDavIsListedWithoutItsCredentialsAndLocksWhenIdle() throws Exception {
        Path home = tmp.resolve("profile");
        mounts = new Mounts(home);
        try (TestVault vault = new TestVault(tmp, Mode.SGX)) {
            vault.write("f", "text");
            try (Mount mount = mount(vault, new MountOptions(new MountOptions.WebDav(0), true, null))) {
                URI url = URI.create(mount.address());
                assertThat(request("GET", url.resolve("f"))).isEqualTo(200);
                assertThat(request("DELETE", url.resolve("f"))).isEqualTo(403);
                assertThat(mounts.list().getFirst().place()).isEqualTo("http://127.0.0.1:" + url.getPort() + "/");
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home.resolve("mounts"))))
                        .isEqualTo("rwx------");
                assertThat(mounts.lock(vault.dir, false)).isPresent();
            }
            try (Mount mount =
                    mount(vault, new MountOptions(new MountOptions.WebDav(0), false, Duration.ofMillis(1)))) {
                mount.await();
                assertThat(told).containsExactly("Locking, as the vault has been idle.");
                assertThat(mounts.list()).isEmpty();
            }
        }
    }

    private Mount mount(TestVault vault, MountOptions options) throws IOException {
        return mounts.mount(vault.dir, options, intent -> TestOpenVaults.of(vault, intent), told::add);
    }

    static MountOptions onFolder(Path folder, boolean readOnly) {
        assumeTrue(
                Mounts.fuseProblem().isEmpty(),
                () -> "No mounts here: " + Mounts.fuseProblem().orElseThrow());
        return new MountOptions(new MountOptions.Folder(folder), readOnly, null);
    }

    private static int request(String method, URI url) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection();
        try {
            connection.setRequestMethod(method);
            connection.setRequestProperty(
                    "Authorization",
                    "Basic "
                            + Base64.getEncoder()
                                    .encodeToString(url.getUserInfo().getBytes(UTF_8)));
            return connection.getResponseCode();
        } finally {
            connection.disconnect();
        }
    }

    private static Map<Path, String> describe(Path folder) throws IOException {
        Map<Path, String> tree = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList()) {
                byte[] content = Files.isRegularFile(path) ? Files.readAllBytes(path) : new byte[0];
                tree.put(
                        path,
                        Files.getLastModifiedTime(path) + Base64.getEncoder().encodeToString(content));
            }
        }
        return tree;
    }

    private static void until(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(20);
        }
    }
}
