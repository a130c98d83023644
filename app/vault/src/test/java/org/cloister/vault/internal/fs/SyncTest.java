package org.cloister.vault.internal.fs;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.fs.Fixtures.cut;
import static org.cloister.vault.internal.fs.Fixtures.flip;
import static org.cloister.vault.internal.fs.Fixtures.halfWrite;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What sync clients leave in storage. */
@ParameterizedClass
@EnumSource(names = {"SGX", "SIV_GCM"})
class SyncTest {
    /** Each turns a stem and an extension into a conflict copy's name. */
    private static final List<String> CLIENTS = List.of(
            "%s (Who's conflicted copy 2026-01-02)%s",
            "%s-HOST%s",
            "%s-PC1-2%s",
            "%s (1)%s",
            "%s (conflicted copy 2026-01-02 101112)%s",
            "%s_conflict-20260102-101112%s",
            "%s_HOST_Jan-02-101112-2026_Conflict%s",
            "%s%s (1)",
            "%s.sync-conflict-20260102-101112-ABCDEFG%s",
            "%s 2%s",
            "%s%s.conflict1");

    @Parameter
    Mode mode;

    @TempDir
    Path tmp;

    private TestVault vault;

    @BeforeEach
    void open() throws IOException {
        vault = new TestVault(tmp, mode);
    }

    @AfterEach
    void close() throws IOException {
        vault.close();
    }

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "true, true"})
    void conflictCopiesOfFilesAreListedReadMovedAndDeleted(boolean longName, boolean insideHolder) throws IOException {
        String name = longName ? TestVault.LONG : "report.txt";
        for (String client : CLIENTS) {
            vault.write(name, client);
            rename(insideHolder ? vault.payload(name) : vault.entry(name), client);
        }
        vault.write(name, "original");

        List<Entry> copies = copiesIn("/");
        assertThat(copies)
                .allMatch(copy ->
                        copy.copyOf().equals(name) && copy.path().toString().endsWith(").txt"));
        assertThat(copies)
                .extracting(copy -> Files.readString(copy.path()))
                .containsExactlyInAnyOrderElementsOf(CLIENTS);

        String kept = Files.readString(copies.get(0).path());
        String winner = Files.readString(copies.get(1).path());
        Files.writeString(copies.get(0).path(), "!", APPEND);
        Files.move(copies.get(0).path(), vault.path("kept"));
        Files.delete(vault.path(name));
        Files.move(copies.get(1).path(), vault.path(name));
        for (Entry copy : copies.subList(2, copies.size())) {
            Files.delete(copy.path());
        }
        assertThat(vault.names("/")).containsExactly("kept", name);
        assertThat(vault.read("kept")).isEqualTo(kept + "!");
        assertThat(vault.read(name)).isEqualTo(winner);
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void bothSidesOfAConflictingFolderAreReachable(boolean longName, boolean insideHolder) throws IOException {
        String name = longName ? TestVault.LONG : "plans";
        vault.write(name + "/sub/theirs", "1");
        rename(insideHolder ? vault.payload(name) : vault.entry(name), CLIENTS.getFirst());
        vault.write(name + "/mine", "2");

        Path copy = copiesIn("/").getFirst().path();
        assertThat(Files.readString(copy.resolve("sub/theirs"))).isEqualTo("1");
        Files.move(copy.resolve("sub"), vault.path(name + "/sub"));
        Files.delete(copy);
        assertThat(vault.names("/")).containsExactly(name);
        assertThat(vault.names(name)).containsExactly("mine", "sub");
    }

    @Test
    void aCopyWithTheSameFolderIdIsNoSecondFolder() throws IOException {
        vault.write("a/f", "x");
        Path holder = vault.entry("a");
        Files.copy(vault.payload("a"), holder.resolve("dir (1).c9r"));
        Files.copy(
                vault.payload("a"),
                Files.createDirectory(holder.resolveSibling(holder.getFileName() + " (1)"))
                        .resolve("dir.c9r"));

        assertThat(vault.names("/")).containsExactly("a");
        Files.move(vault.path("a"), vault.path("b"));
        assertThat(vault.names("/")).containsExactly("b");
        assertThat(vault.read("b/f")).isEqualTo("x");
    }

    @ParameterizedTest
    @CsvSource({
        "empty dir.c9r, DAMAGED, no folder id",
        "cycle, SYNCING, leads back",
        "half a file, SYNCING, only a part",
        "half a name.c9s, SYNCING, only a part",
        "dir.c9r just begun, SYNCING, only a part",
        "damaged name, DAMAGED, name fails",
        "damaged name.c9s, DAMAGED, name fails",
        "link in storage, DAMAGED, something else",
        "missing dir.c9r, SYNCING, only its name",
        "missing content folder, SYNCING, contents have not arrived",
        "missing name.c9s, SYNCING, name has not arrived",
        "missing contents.c9r, SYNCING, only its name",
        "placeholder, SYNCING, iCloud",
        "placeholder for dir.c9r, SYNCING, iCloud"
    })
    void aFaultIsListedAsDataAndCanBeDeleted(String fault, Reason reason, String phrase) throws IOException {
        String longFile = "top/" + TestVault.LONG;
        for (String file : List.of("beside", "top/file", "top/folder/f", longFile)) {
            vault.write(file, "x");
        }
        Path idFile = vault.payload("top/folder");
        Path file = vault.entry("top/file");
        switch (fault) {
            case "empty dir.c9r" -> cut(idFile, 0);
            case "half a file" -> halfWrite(file, 30);
            case "half a name.c9s" -> halfWrite(vault.entry(longFile).resolve("name.c9s"), 30);
            case "dir.c9r just begun" -> halfWrite(idFile, 0);
            case "cycle" -> Files.copy(vault.payload("top"), idFile, REPLACE_EXISTING);
            case "damaged name" -> Files.move(file, file.resolveSibling("AAAA" + file.getFileName()));
            case "damaged name.c9s" -> flip(vault.entry(longFile).resolve("name.c9s"), 9);
            case "link in storage" -> Files.createSymbolicLink(file, Files.move(file, tmp.resolve("outside")));
            case "missing dir.c9r" -> Files.delete(idFile);
            case "missing content folder" -> Disk.deleteTree(vault.contentFolder("top/folder"));
            case "missing name.c9s" -> Files.delete(vault.entry(longFile).resolve("name.c9s"));
            case "missing contents.c9r" -> Files.delete(vault.payload(longFile));
            case "placeholder" -> rename(file, ".%s%s.icloud");
            default -> rename(idFile, ".%s%s.icloud");
        }

        List<Entry> entries = vault.fs.list(vault.path("top"));
        assertThat(entries)
                .hasSize(3)
                .filteredOn(entry -> entry.problem() != null)
                .hasSize(1);
        Entry broken = entries.stream()
                .filter(entry -> entry.problem() != null)
                .findAny()
                .orElseThrow();
        assertRefused(reason, () -> {
                    throw broken.problem();
                })
                .contains(phrase);
        assertRefused(reason, () -> Files.readAllBytes(broken.path())).contains(phrase);
        assertRefused(reason, () -> vault.fs.list(broken.path())).contains(phrase);
        assertRefused(reason, () -> Files.createFile(broken.path().resolve("new")))
                .contains(phrase);

        Files.delete(broken.path());
        assertThat(vault.fs.list(vault.path("top"))).hasSize(2).allMatch(entry -> entry.problem() == null);
        assertThat(vault.read("beside")).isEqualTo("x");
    }

    @Test
    void aFolderOfPlaceholdersIsNotEmptyAndIsNotWrittenOver() throws IOException {
        vault.write("a/f", "x");
        rename(vault.entry("a/f"), ".%s%s.icloud");

        assertThatThrownBy(() -> Files.delete(vault.path("a"))).isInstanceOf(DirectoryNotEmptyException.class);
        assertRefused(Reason.SYNCING, () -> vault.write("a/f", "y")).contains("iCloud");
        assertRefused(Reason.SYNCING, () -> vault.fs.replace(vault.path("a/f"))).contains("iCloud");
    }

    @Test
    void aFileWithADamagedNameIsRescuedByMovingIt() throws IOException {
        vault.write("f", "x");
        rename(vault.entry("f"), "AAAA%s%s");
        Files.move(vault.fs.list(vault.path("/")).getFirst().path(), vault.path("found"));

        assertThat(vault.read("found")).isEqualTo("x");
    }

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aPlantedPipeIsNeverOpened() throws Exception {
        vault.write("a/f", "x");
        vault.write("pipe", "x");
        Path stored = vault.payload("pipe");
        Files.delete(stored);
        for (Path pipe : List.of(stored, vault.entry("a").resolve(Placement.BUSY_MARK))) {
            assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                    .isZero();
        }

        Files.move(vault.path("a"), vault.path("b"));

        assertThat(vault.read("b/f")).isEqualTo("x");
        assertRefused(Reason.DAMAGED, () -> vault.read("pipe")).contains("something else");
    }

    @Test
    void litterIsNeitherListedNorInTheWay() throws IOException {
        Files.createDirectory(vault.path("a"));
        for (String litter : List.of(
                ".DS_Store",
                "desktop.ini",
                ".syncthing.X.c9r.tmp",
                "dirid (1).c9r",
                "dirid-HOST.c9r",
                ".dirid.c9r.icloud")) {
            Files.createFile(vault.contentFolder("a").resolve(litter));
        }

        assertThat(vault.names("a")).isEmpty();
        Files.delete(vault.path("a"));
        assertThat(vault.names("/")).isEmpty();
    }

    @Test
    void aReadOnlyVaultSaysWhyAndStaysByteForByte() throws IOException {
        try (TestVault source = new TestVault(tmp.resolve("other"), mode)) {
            source.write("f", "copy");
            rename(source.entry("f"), CLIENTS.getFirst());
            source.write("f", "x");
            Map<String, String> before = snapshot(source.dir);

            try (VaultFileSystem fs = source.open(CloisterException.noAccess("you were removed"))) {
                Path file = fs.getPath("/f");
                assertThat(snapshot(fs.getPath("/"))).hasSize(2);
                assertThat(Files.isWritable(file)).isFalse();
                for (ThrowingCallable change : List.<ThrowingCallable>of(
                        () -> Files.writeString(file, "y"),
                        () -> fs.replace(file),
                        () -> Files.createDirectory(fs.getPath("/new")),
                        () -> Files.createSymbolicLink(fs.getPath("/new"), file),
                        () -> Files.move(file, fs.getPath("/new")),
                        () -> Files.copy(file, fs.getPath("/new")),
                        () -> Files.setLastModifiedTime(file, FileTime.fromMillis(0)),
                        () -> Files.delete(file))) {
                    assertRefused(Reason.NO_ACCESS, change).contains("you were removed");
                }
            }
            assertThat(snapshot(source.dir)).isEqualTo(before);
        }
    }

    private List<Entry> copiesIn(String folder) throws IOException {
        return vault.fs.list(vault.path(folder)).stream()
                .filter(entry -> entry.copyOf() != null)
                .toList();
    }

    private static void rename(Path stored, String pattern) throws IOException {
        String name = stored.getFileName().toString();
        int dot = name.lastIndexOf('.');
        Files.move(stored, stored.resolveSibling(pattern.formatted(name.substring(0, dot), name.substring(dot))));
    }
}
