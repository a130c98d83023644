package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.cloister.crypto.internal.model.Finding.Kind.CONFLICT_COPY;
import static org.cloister.crypto.internal.model.Finding.Kind.DAMAGED;
import static org.cloister.crypto.internal.model.Finding.Kind.NOT_DOWNLOADED;
import static org.cloister.crypto.internal.model.Finding.Kind.ORPHAN;
import static org.cloister.crypto.internal.model.Finding.Kind.RESCUED;
import static org.cloister.crypto.internal.model.Finding.Kind.SECOND_VAULT;
import static org.cloister.crypto.internal.model.Finding.Kind.SYNCING;
import static org.cloister.crypto.internal.model.Finding.Kind.TWO_NAMES;
import static org.cloister.crypto.internal.model.Finding.Kind.UNFINISHED_REKEY;
import static org.cloister.crypto.internal.model.Finding.Kind.UNREADABLE_FOLDER;
import static org.cloister.vault.internal.fs.Fixtures.flip;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;
import static org.cloister.vault.internal.usecase.Story.password;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.model.Finding.Severity;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.Depth;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Checking and repairing a vault's tree, in both modes. */
class CheckingFilesTest implements User {
    @TempDir
    Path root;

    private Workspace workspace;
    private Path vault;
    private boolean agrees;

    @BeforeEach
    void start() {
        workspace = Workspaces.quick(root.resolve("profile"), EngineKind.JVM, this);
        vault = root.resolve("vault");
    }

    @AfterEach
    void close() {
        workspace.close();
    }

    @ParameterizedTest
    @EnumSource
    void everyFaultIsReportedAndNothingIsWritten(VaultMode mode) throws IOException {
        create(mode, "/name", "/chunk", "/cloud1", "/cloud2", "/copied", "/hollow/f");
        try (OpenVault open = open()) {
            Path name = stored(open, "/name");
            Files.move(name, name.resolveSibling("AAAA" + name.getFileName()));
            flip(stored(open, "/chunk"), 82);
            for (Path cloud : List.of(stored(open, "/cloud1"), stored(open, "/cloud2"))) {
                Files.move(cloud, cloud.resolveSibling("." + cloud.getFileName() + ".icloud"));
            }
            Files.copy(stored(open, "/copied"), Path.of(stored(open, "/copied") + " (1)"));
            Files.createFile(name.resolveSibling(".0123.tmp"));
            Disk.deleteTree(stored(open, "/hollow"));
            assertThat(open.files().list("/", false).notDownloaded()).isEqualTo(2);
        }
        Map<String, String> before = snapshot(vault);

        Checking.Result result = check();

        assertThat(kinds(result)).containsExactlyInAnyOrder(DAMAGED, DAMAGED, NOT_DOWNLOADED, CONFLICT_COPY, SYNCING);
        assertThat(result.findings()).extracting(Finding::path).contains("/chunk", "/hollow");
        assertThat(result.findings()).anyMatch(finding -> finding.message().startsWith("2 files not downloaded"));
        assertThat(snapshot(vault)).isEqualTo(before);
    }

    @Test
    void foldersNestedTooDeepAreRefusedUntilTheyAreMovedUp() throws IOException {
        String deepest = "/d".repeat(Depth.MAX);
        create(VaultMode.SGX, deepest + "/f", "/top/f");
        try (OpenVault open = open()) {
            Files.move(open.fileSystem().getPath("/top"), open.fileSystem().getPath(deepest, "top"));
            assertThatIOException().isThrownBy(this::check).withMessageContaining("more than 256 deep below /d/d.");
            Files.move(
                    open.fileSystem().getPath(deepest, "top"), open.fileSystem().getPath("/top"));
        }
        assertThat(check().findings()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void anOrphanIsCopiedSoThatItsLateNameIsSafe(VaultMode mode) throws IOException {
        create(mode, "/a/f", "/a/b/g");
        Path link = linkInRoot();
        Files.move(link, root.resolve("in-transit"));
        assertThat(kinds(check())).containsExactly(ORPHAN);

        assertThat(kinds(repair())).containsExactly(RESCUED);
        assertThat(repair().repairs()).isEmpty();
        assertThat(files())
                .containsOnlyKeys("/lost+found/*/f", "/lost+found/*/b/g")
                .containsValues("/a/f", "/a/b/g");
        agrees = true;
        assertThat(kinds(repair())).isEmpty();

        Files.move(root.resolve("in-transit"), link);
        assertThat(kinds(repair())).isEmpty();
        try (OpenVault open = open()) {
            open.files().remove("/lost+found", true);
        }
        assertThat(files()).containsOnlyKeys("/a/f", "/a/b/g");
    }

    @ParameterizedTest
    @EnumSource
    void whatCannotBeReadInsideAnOrphanIsReported(VaultMode mode) throws IOException {
        create(mode, "/a/cloud", "/a/b/damaged", "/a/b/sound");
        Path damaged;
        try (OpenVault open = open()) {
            damaged = stored(open, "/a/b/damaged");
            flip(damaged, 82);
            Path cloud = stored(open, "/a/cloud");
            Files.move(cloud, cloud.resolveSibling("." + cloud.getFileName() + ".icloud"));
        }
        Disk.deleteTree(linkInRoot());

        Checking.Result result = repair();

        assertThat(kinds(result)).containsExactlyInAnyOrder(RESCUED, DAMAGED, SYNCING);
        assertThat(result.findings()).extracting(Finding::path).contains(damaged.toString());
        assertThat(files()).containsOnlyKeys("/lost+found/*/b/sound");
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatArrivesAfterARekeyIsFoundAndRescued(VaultMode mode) throws IOException {
        create(mode, "/late");
        Path stored;
        try (OpenVault open = open()) {
            stored = stored(open, "/late");
        }
        Path inTransit = Files.move(stored, root.resolve("in-transit"));
        Password.Source next = () -> new Password("the next password".toCharArray());
        workspace.rekeying().rekey(vault, password(), null, next, _ -> {});
        Files.createDirectories(stored.getParent());
        Files.move(inTransit, stored);

        assertThat(kinds(workspace.checking().check(vault, next.get(), null))).containsExactly(UNREADABLE_FOLDER);
        assertThat(kinds(workspace.checking().repair(vault, next.get(), null))).isEmpty();
        try (OpenVault open = workspace.vaults().open(vault, next.get(), null, Intent.READ)) {
            assertThat(open.fileSystem().getPath("/lost+found/late")).hasContent("/late");
        }
    }

    @Test
    void aRepairFollowsNoLinkInThePlaceOfOneOfTheVaultsFolders() throws IOException {
        create(VaultMode.SGX, "/f");
        for (String name : List.of("d", "keyring", "next-keys", "retired-keys", "set-aside")) {
            Path own = Files.createDirectories(vault.resolve(name));
            Path away = Files.move(own, root.resolve(name));
            Path elsewhere = Files.createDirectory(root.resolve("instead of " + name));
            Files.createSymbolicLink(own, elsewhere);

            assertThat(repair().findings())
                    .anyMatch(finding -> finding.message().contains(own + " is a link"));
            assertThat(elsewhere).isEmptyDirectory();

            Files.delete(own);
            Files.move(away, own);
        }
    }

    @ParameterizedTest
    @EnumSource
    void anOrphanWithoutItsIdKeepsItsContents(VaultMode mode) throws IOException {
        create(mode, "/a/f", "/a/b/g");
        try (OpenVault open = open()) {
            Files.delete(stored(open, "/a").resolve("dirid.c9r"));
        }
        assertThat(kinds(check())).isEmpty();
        Disk.deleteTree(linkInRoot());

        assertThat(kinds(repair())).containsExactly(RESCUED);
        assertThat(files().values()).containsExactlyInAnyOrder("/a/f", "/a/b/g");
    }

    @ParameterizedTest
    @EnumSource
    void twoNamesOfAFolderDoNotHarmEachOther(VaultMode mode) throws IOException {
        create(mode, "/a/f", "/a/sub/g");
        try (OpenVault open = open()) {
            ContentFolders folders = new ContentFolders((VaultFileSystem) open.fileSystem());
            for (String name : List.of("/b", "/c")) {
                folders.create(
                        open.fileSystem().getPath(name),
                        folders.idOf(open.fileSystem().getPath("/a")));
            }
            open.files().remove("/c", true);
        }
        assertThat(kinds(check())).containsExactly(TWO_NAMES);

        assertThat(kinds(repair())).isEmpty();
        try (OpenVault open = open()) {
            open.files().remove("/a/sub/g", false);
        }
        assertThat(files()).containsOnlyKeys("/a/f", "/b/f", "/b/sub/g");
    }

    @ParameterizedTest
    @EnumSource
    void theRemainsOfAnAbandonedRekeyAreSetAsideOnlyOnConfirmation(VaultMode mode) throws IOException {
        create(mode, "/f", "/g");
        assertThatIOException()
                .isThrownBy(() -> workspace
                        .rekeying()
                        .rekey(
                                vault,
                                password(),
                                null,
                                () -> new Password("the abandoned one".toCharArray()),
                                progress -> {
                                    if (progress.files() > 0) {
                                        Thread.currentThread().interrupt();
                                    }
                                }));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(kinds(check())).containsExactly(UNFINISHED_REKEY);
        Password next = new Password("the next password".toCharArray());
        workspace
                .rekeying()
                .rekey(vault, password(), null, () -> new Password("the next password".toCharArray()), _ -> {});

        assertThat(kinds(workspace.checking().repair(vault, next, null))).containsExactly(UNREADABLE_FOLDER);
        Collection<String> contents = snapshot(vault).values();
        agrees = true;
        assertThat(kinds(workspace.checking().repair(vault, next, null))).isEmpty();
        assertThat(snapshot(vault).values()).containsAll(contents);
    }

    @ParameterizedTest
    @CsvSource({"V1, V1", "SGX, SGX", "SGX, V1"})
    void aSecondVaultInTheFolderIsNoticedLeftWholeAndCanBeParted(VaultMode mode, VaultMode otherMode)
            throws IOException {
        Path other = root.resolve("other");
        Password.Source theirs = () -> new Password("their password".toCharArray());
        workspace.vaults().create(other, otherMode, VaultCipher.SIV_GCM, theirs);
        try (OpenVault open = workspace.vaults().open(other, theirs.get(), null, Intent.WRITE)) {
            Files.writeString(open.fileSystem().getPath("/theirs"), "theirs");
        }
        create(mode, "/f");
        for (String name : List.of("vault", "masterkey")) {
            Path file = other.resolve(name + ".cryptomator");
            if (Files.exists(file) && Files.exists(vault.resolve(file.getFileName()))) {
                Files.move(file, other.resolve(name + " (1).cryptomator"));
            }
        }
        Trees.copyMissing(other, vault);
        Map<String, String> before = snapshot(vault);
        agrees = true;

        assertThat(kinds(repair())).containsExactly(SECOND_VAULT);
        assertThat(files()).containsOnlyKeys("/f");
        assertThat(snapshot(vault)).isEqualTo(before);

        assertThat(parted(mode, otherMode, "", password())).containsExactly("/f");
        assertThat(parted(otherMode, mode, " (1)", theirs.get())).containsExactly("/theirs");
    }

    /** Follows the manual's steps in a copy of the folder, and lists the vault that they keep. */
    private List<String> parted(VaultMode kept, VaultMode dropped, String suffix, Password password)
            throws IOException {
        Path copy = root.resolve("copy" + suffix);
        Trees.copyMissing(vault, copy);
        if (kept == VaultMode.V1) {
            Disk.deleteTree(copy.resolve("keyring"));
            for (String name : List.of("vault", "masterkey")) {
                if (Files.exists(copy.resolve(name + suffix + ".cryptomator"))) {
                    Files.move(
                            copy.resolve(name + suffix + ".cryptomator"),
                            copy.resolve(name + ".cryptomator"),
                            StandardCopyOption.REPLACE_EXISTING);
                }
                Files.deleteIfExists(copy.resolve(name + " (1).cryptomator"));
            }
        } else if (dropped == VaultMode.V1) {
            Files.delete(copy.resolve("masterkey.cryptomator"));
        }
        if (kept == VaultMode.V1 || dropped == VaultMode.V1) {
            assertThat(workspace.checking().repair(copy, password, null).findings())
                    .isEmpty();
        }
        try (OpenVault open = workspace.vaults().open(copy, password, null, Intent.READ)) {
            return Story.filesIn(open.fileSystem().getPath("/")).stream()
                    .map(Path::toString)
                    .toList();
        }
    }

    @ParameterizedTest
    @CsvSource({"yombar-gcm, password", "yombar-ctrmac, password", "ts-vault2, 12341234", "rust-v7, 12345678"})
    void otherProgramsVaultsPass(String name, String typed) throws IOException {
        Path data = Path.of(System.getProperty("cloister.data"), "vaults", name, "vault");
        assumeTrue(Files.isDirectory(data), "the outside test data is absent");

        assertThat(workspace
                        .checking()
                        .check(data, new Password(typed.toCharArray()), null)
                        .findings())
                .allMatch(finding -> finding.kind().severity() == Severity.HARMLESS);
    }

    @Override
    public Password profilePassword(boolean isNew) {
        throw new AssertionError("an owner needs no profile password");
    }

    @Override
    public void confirm(String question) throws IOException {
        if (!agrees) {
            throw new IOException("Declined.");
        }
    }

    @Override
    public void notice(String message) {}

    /** Each file holds its own path. */
    private void create(VaultMode mode, String... paths) throws IOException {
        workspace.vaults().create(vault, mode, VaultCipher.SIV_GCM, Story::password);
        try (OpenVault open = open()) {
            for (String path : paths) {
                Path file = open.fileSystem().getPath(path);
                open.files().mkdir(file.getParent().toString(), true);
                Files.writeString(file, path);
            }
        }
    }

    private OpenVault open() throws IOException {
        return workspace.vaults().open(vault, password(), null, Intent.WRITE);
    }

    private static Path stored(OpenVault open, String path) throws IOException {
        return ((VaultFileSystem) open.fileSystem())
                .entry(open.fileSystem().getPath(path))
                .attributes()
                .fileKey();
    }

    private Path linkInRoot() throws IOException {
        try (OpenVault open = open()) {
            return Disk.children(stored(open, "/")).stream()
                    .filter(Files::isDirectory)
                    .findAny()
                    .orElseThrow();
        }
    }

    private Map<String, String> files() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (OpenVault open = open()) {
            for (Path file : Story.filesIn(open.fileSystem().getPath("/"))) {
                files.put(file.toString().replaceAll("[A-Z2-7]{32}", "*"), Files.readString(file));
            }
        }
        return files;
    }

    private Checking.Result check() throws IOException {
        return workspace.checking().check(vault, password(), null);
    }

    private Checking.Result repair() throws IOException {
        return workspace.checking().repair(vault, password(), null);
    }

    static List<Finding.Kind> kinds(Checking.Result result) {
        return result.findings().stream().map(Finding::kind).toList();
    }
}
