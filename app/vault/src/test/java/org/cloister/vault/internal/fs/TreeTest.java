package org.cloister.vault.internal.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TreeTest {
    @TempDir
    Path tmp;

    /** Also shows that nothing is left behind: once everything is deleted, storage holds only what it began with. */
    @ParameterizedTest
    @EnumSource
    void randomChangesMatchAPlainFolderAndCryptoFsAgrees(Mode mode) throws IOException {
        Random random = new Random(mode.ordinal());
        Path plain = Files.createDirectory(tmp.resolve("plain"));
        try (TestVault vault = new TestVault(tmp, mode)) {
            for (int step = 0; step < 500; step++) {
                int operation = random.nextInt(7);
                String one = randomPath(random);
                String other = randomPath(random);
                assertThat(apply(operation, vault.path(one), vault.path(other), step))
                        .as("step %d: %d on %s and %s", step, operation, one, other)
                        .isEqualTo(apply(operation, plain.resolve(one), plain.resolve(other), step));
            }
            assertThat(snapshot(vault.path("/"))).isNotEmpty().isEqualTo(snapshot(plain));
            try (FileSystem cryptoFs = vault.openInCryptoFs()) {
                assertThat(snapshot(cryptoFs.getPath("/"))).isEqualTo(snapshot(plain));
            }
            for (Entry entry : vault.fs.list(vault.path("/"))) {
                Disk.deleteTree(entry.path());
            }
            assertThat(snapshot(vault.dir.resolve("d")).keySet())
                    .filteredOn(name -> name.length() > 2)
                    .hasSize(2);
        }
    }

    private static String randomPath(Random random) {
        List<String> names = List.of("a", "b", TestVault.LONG, "b" + TestVault.LONG);
        return names.get(random.nextInt(4)) + (random.nextBoolean() ? "" : "/" + names.get(random.nextInt(4)));
    }

    private static boolean apply(int operation, Path one, Path other, int step) {
        try {
            switch (operation) {
                case 0 -> Files.writeString(one, "step " + step, CREATE, TRUNCATE_EXISTING, NOFOLLOW_LINKS);
                case 1, 2 -> Files.createDirectory(one);
                case 3 -> Files.createSymbolicLink(one, one.getFileSystem().getPath("nowhere/" + step));
                case 4 -> Files.delete(one);
                default -> Files.move(one, other, ATOMIC_MOVE);
            }
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    @Test
    void anotherProcesssChangesShowAtOnce() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                VaultFileSystem other = vault.open(null)) {
            vault.write("a/f", "first");
            Files.move(other.getPath("/a"), other.getPath("/b"));
            Files.createDirectory(other.getPath("/a"));
            vault.write("a/f", "second");

            assertThat(Files.readString(other.getPath("/a/f"))).isEqualTo("second");
            assertThat(vault.read("b/f")).isEqualTo("first");
        }
    }

    @Test
    void namesAreNfc() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SGX)) {
            vault.write("cafe\u0301", "x");

            assertThat(vault.names("/")).containsExactly("caf\u00e9");
            assertThat(vault.read("caf\u00e9")).isEqualTo("x");
        }
    }

    @Test
    void linksResolveFromTheirFolderAndStayInTheVault() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SGX)) {
            vault.write("a/f", "x");
            vault.fs.replaceWithLink(vault.path("a/near"), "f", null);
            vault.fs.replaceWithLink(vault.path("far"), "../../a/near", null);
            vault.fs.replaceWithLink(vault.path("loop"), "loop", null);

            assertThat(vault.read("far")).isEqualTo("x");
            assertThat(vault.path("far").toRealPath().toString()).isEqualTo("/a/f");
            assertThat(Files.readAttributes(vault.path("far"), "size,isSymbolicLink", NOFOLLOW_LINKS))
                    .isEqualTo(Map.of("size", 12L, "isSymbolicLink", true));
            assertThatThrownBy(() -> vault.read("loop")).isInstanceOf(FileSystemLoopException.class);
        }
    }

    @Test
    void aMoveBetweenVaultsReplacesItsTarget() throws IOException {
        try (TestVault one = new TestVault(tmp.resolve("1"), Mode.SIV_GCM);
                TestVault other = new TestVault(tmp.resolve("2"), Mode.SGX)) {
            Files.move(one.write("f", "new"), other.write("f", "old"), REPLACE_EXISTING);

            assertThat(other.read("f")).isEqualTo("new");
            assertThat(one.names("/")).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anAbandonedReplacementShowsNowhereAndLeavesNothing(boolean longName) throws IOException {
        String name = longName ? TestVault.LONG : "f";
        try (TestVault vault = new TestVault(tmp, Mode.SIV_GCM)) {
            vault.write(name, "old");
            Map<String, String> before = snapshot(vault.dir.resolve("d"));
            try (Replacement old = vault.fs.replace(vault.path(name));
                    Replacement absent = vault.fs.replace(vault.path("new" + name));
                    FileSystem cryptoFs = vault.openInCryptoFs()) {
                old.write(UTF_8.encode("new"));
                absent.write(UTF_8.encode("new"));

                assertThat(vault.read(name)).isEqualTo("old");
                assertThat(vault.names("/")).containsExactly(name);
                assertThat(snapshot(cryptoFs.getPath("/"))).containsOnlyKeys(name);
            }
            assertThat(snapshot(vault.dir.resolve("d"))).isEqualTo(before);
        }
    }

    @Test
    void aHolderThatACrashLeftEmptyIsLitter() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SGX)) {
            vault.write(TestVault.LONG, "x");
            Path payload = vault.payload(TestVault.LONG);
            Files.move(payload, payload.resolveSibling(Placement.BUSY_MARK));

            assertThat(vault.names("/")).isEmpty();
            assertThat(Files.readString(vault.write(TestVault.LONG, "y"))).isEqualTo("y");
            assertThat(snapshot(payload.getParent())).containsOnlyKeys("contents.c9r", "name.c9s");
        }
    }

    @Test
    void pathsBehaveAsTheSystemsDo() throws IOException {
        List<String> texts =
                List.of("", "/", "a", "/a", "a/b", "/a/b/", "/a//b/c", "b/c", "..", "../a", "/a/../..", "a/./b/..");
        try (TestVault vault = new TestVault(tmp, Mode.SGX)) {
            for (String one : texts) {
                for (String other : texts) {
                    assertThat(facts(vault.fs, one, other))
                            .as("%s and %s", one, other)
                            .isEqualTo(facts(FileSystems.getDefault(), one, other));
                }
            }
        }
    }

    private static String facts(FileSystem fs, String oneText, String otherText) {
        Path one = fs.getPath(oneText);
        Path other = fs.getPath(otherText);
        boolean related =
                one.isAbsolute() == other.isAbsolute() && !oneText.contains("..") && !otherText.contains("..");
        return Arrays.asList(
                        one,
                        one.getParent(),
                        one.getFileName(),
                        one.getRoot(),
                        one.getNameCount(),
                        one.normalize(),
                        one.resolve(other),
                        one.startsWith(other),
                        one.endsWith(other),
                        one.equals(other),
                        related ? one.relativize(other) : "")
                .toString();
    }
}
