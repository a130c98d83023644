package org.cloister.vault.internal.usecase.acl;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.cloister.vault.internal.usecase.Story.addresses;
import static org.cloister.vault.internal.usecase.acl.Office.get;
import static org.cloister.vault.internal.usecase.acl.Office.put;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.model.Tidied;
import org.cloister.vault.internal.model.VaultEntry;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.files.CopyOptions;
import org.cloister.vault.internal.usecase.mount.Mount;
import org.cloister.vault.internal.usecase.mount.MountOptions;
import org.cloister.vault.internal.usecase.mount.Mounts;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeduplicationTest {
    private static final String TEXT = "0123456789".repeat(10_000);

    private Office office;
    private Story story;

    @BeforeEach
    void uploadTwice(@TempDir Path root) throws IOException {
        office = new Office(root, true);
        story = office.story;
        assertThat(put(office.kim, "/a", TEXT)).isTrue();
        assertThat(put(office.lu, "/b", TEXT)).isTrue();
    }

    @AfterEach
    void close() throws IOException {
        office.close();
    }

    @Test
    void equalUploadsAreStoredOnceAndNoUserCanTell() throws IOException {
        office.kim.setModified("/a", Instant.EPOCH);
        Item before = office.kim.stat("/a");
        put(office.lu, "/c", TEXT);
        office.lu.copy("/c", "/d", false, false, _ -> {});
        office.lu.delete("/b");

        long stored = 0;
        for (Path file : Story.filesIn(story.vault.resolve("d"))) {
            stored += Files.size(file);
        }
        assertThat(stored).isBetween((long) TEXT.length(), TEXT.length() * 11L / 10);
        assertThat(office.kim.stat("/a")).isEqualTo(before);
        assertThat(office.lu.stat("/c").modified()).isAfter(Instant.EPOCH);
        assertThat(office.lu.list("/")).extracting(Item::version).doesNotHaveDuplicates();
        assertThat(get(office.lu, "/d")).isEqualTo(TEXT);
    }

    @Test
    void membersSeeOrdinaryFilesAndChangeOneAtATime(@TempDir Path local) throws IOException {
        put(office.lu, "/c", TEXT);
        put(office.lu, "/d", TEXT);
        try (OpenVault bens = story.ben.open(Intent.WRITE)) {
            assertThat(bens.files().list("/", true).entries())
                    .extracting(VaultEntry::type, VaultEntry::size, VaultEntry::linkTarget)
                    .containsOnly(tuple(VaultEntry.Type.FILE, (long) TEXT.length(), null));
            bens.files().get("/", local, new CopyOptions(false, false), _ -> {});
            Files.writeString(bens.fileSystem().getPath("/a"), "more", APPEND);
            Files.writeString(bens.fileSystem().getPath("/b"), "less");
            bens.files().move("/c", "/moved");
            String target = contents(bens).getFirst().path().toString();
            assertThatThrownBy(() -> Files.createSymbolicLink(
                            bens.fileSystem().getPath("/forged"),
                            bens.fileSystem().getPath(target)))
                    .hasMessageContaining("Use another name");
        }

        assertThat(local.resolve("a")).isRegularFile().hasContent(TEXT);
        assertThat(get(office.kim, "/a")).isEqualTo(TEXT + "more");
        assertThat(get(office.kim, "/b")).isEqualTo("less");
        assertThat(get(office.kim, "/moved")).isEqualTo(TEXT);
        assertThat(get(office.kim, "/d")).isEqualTo(TEXT);
        assertThat(office.kim.stat("/a").right()).isEqualTo(Right.OWN);
    }

    @Test
    void aMountShowsOrdinaryFilesAndNoReservedFolder() throws IOException {
        assumeTrue(Mounts.fuseProblem().isEmpty(), "FUSE cannot be used here");
        put(office.kim, "/c", TEXT);
        office.kim.setInheritance("/c", false);
        Path here = story.root.resolve("mounted");
        MountOptions options = new MountOptions(new MountOptions.Folder(here), false, null);

        try (Mount _ = new Mounts(story.root.resolve("mounts")).mount(story.vault, options, story.ben::open, _ -> {})) {
            assertThat(here.toFile().list()).containsExactlyInAnyOrder("a", "b", "c");
            assertThat(here.resolve(".cloister-reserved")).doesNotExist();
            assertThat(Files.isRegularFile(here.resolve("a"), NOFOLLOW_LINKS)).isTrue();
            assertThat(here.resolve("a")).hasSize(TEXT.length()).hasContent(TEXT);
            Files.writeString(here.resolve("a"), "more", APPEND);
            Files.setLastModifiedTime(here.resolve("c"), FileTime.from(Instant.EPOCH));
            Files.move(here.resolve("c"), here.resolve("renamed"));
            assertThat(here.resolve("b")).hasContent(TEXT);
        }

        assertThat(get(office.kim, "/a")).isEqualTo(TEXT + "more");
        assertThat(office.kim.stat("/renamed").modified()).isEqualTo(Instant.EPOCH);
        assertThat(office.kim.stat("/b").modified()).isAfter(Instant.EPOCH);
        assertThat(Office.names(office.lu, "/")).containsExactly("a", "b");
    }

    @Test
    void manyUsersAtOnceLoseNothingWhileContentsAreFreed()
            throws InterruptedException, ExecutionException, IOException {
        List<Callable<String>> work = new ArrayList<>();
        for (int i = 0; i < Integer.getInteger("cloister.acl.rounds", 16); i++) {
            String folder = "/folder" + i;
            String text = "text " + i % 3;
            work.add(() -> {
                office.kim.makeFolder(folder);
                put(office.kim, folder + "/file", text);
                put(office.lu, "/a", text);
                office.lu.move(folder, folder + " moved", false);
                office.acl.freeUnused();
                assertThat(get(office.lu, "/a")).startsWith("text ");
                assertThat(Office.names(office.lu, "/")).contains("a");
                assertThat(get(office.kim, folder + " moved/file")).isEqualTo(text);
                office.kim.delete(folder + " moved");
                return folder;
            });
        }
        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            for (Future<String> each : threads.invokeAll(work)) {
                each.get();
            }
        }

        assertThat(office.acl.tidy().records()).isZero();
        assertThat(contents(office.served)).hasSize(2);
    }

    @Test
    void contentsAreFreedOnceNothingRefersToThem() throws IOException {
        office.kim.delete("/a");
        assertThat(office.acl.tidy().contents()).isZero();
        put(office.lu, "/b", "other");

        office.acl.freeUnused();
        assertThat(contents(office.served)).as("a move may be half synced").hasSize(2);
        office.acl.freeUnused();
        assertThat(contents(office.served)).hasSize(1);
        assertThat(get(office.lu, "/b")).isEqualTo("other");

        office.served.files().remove("/b", false);
        assertThat(office.acl.tidy()).isEqualTo(new Tidied(1, 5, 0, 0));
    }

    @Test
    void nothingIsFreedWhileAFolderCannotBeRead() throws IOException {
        office.kim.makeFolder("/late");
        put(office.kim, "/late/file", "only here");
        VaultFileSystem files = (VaultFileSystem) office.served.fileSystem();
        Files.move(files.entry(office.path("/late")).attributes().fileKey(), story.root.resolve("in transit"));

        assertThatThrownBy(office.acl::tidy).hasMessageContaining("still syncing");
        assertThat(contents(office.served)).hasSize(2);
    }

    @Test
    void lostContentsAreReportedAndTheNextUploadMendsThem() throws IOException {
        Files.delete(contents(office.served).getFirst().attributes().fileKey());

        assertThatThrownBy(() -> office.kim.read("/a")).hasMessageStartingWith("/a is still syncing");
        assertThat(findings(story.ada.workspace, Story.password())).containsExactly("/a", "/b");
        put(office.lu, "/c", TEXT);
        assertThat(get(office.kim, "/a")).isEqualTo(TEXT);
    }

    @Test
    void anUploadAfterARemovalSharesNothingWithThoseBefore() throws IOException {
        try (OpenVault bens = story.ben.open(Intent.READ)) {
            Entry old = contents(bens).getFirst();
            byte[] stored = Files.readAllBytes(old.attributes().fileKey());
            story.administer().removeFromGroup("finance", addresses("ben"));

            put(office.kim, "/after", TEXT);
            put(office.kim, "/again", TEXT);

            assertThat(old.attributes().fileKey()).hasBinaryContent(stored);
            assertThat(contents(bens)).hasSize(2);
            assertThat(old.path()).hasContent(TEXT);
            Path fresh = contents(bens).stream()
                    .map(Entry::path)
                    .filter(path -> !path.equals(old.path()))
                    .findFirst()
                    .orElseThrow();
            assertThatThrownBy(() -> Files.readString(fresh)).hasMessageContaining("cannot be read");
        }
    }

    @Test
    void rekeyingKeepsContentsSharedAndConvertingToV1SeparatesThem() throws IOException {
        office.kim.makeFolder("/private");
        office.kim.setInheritance("/private", false);
        office.kim.setInheritance("/a", false);
        office.served.close();
        Workspace ada = story.ada.workspace;
        Password.Source next = () -> new Password("another password".toCharArray());

        ada.rekeying().rekey(story.vault, Story.password(), null, next, _ -> {});
        assertIntact(next.get(), 1);

        assertThat(ada.rekeying()
                        .convert(story.vault, next.get(), null, VaultMode.V1, next, _ -> {})
                        .lostAndFound())
                .isEmpty();
        assertIntact(next.get(), 0);
    }

    private void assertIntact(Password password, int contents) throws IOException {
        assertThat(findings(story.ada.workspace, password)).isEmpty();
        try (OpenVault open = story.ada.workspace.vaults().open(story.vault, password, null, Intent.READ)) {
            AccessControl acl = open.accessControl(story.view());
            assertThat(contents(open)).hasSize(contents);
            assertThat(get(acl.as(Office.address("kim")), "/a")).isEqualTo(TEXT);
            assertThat(Office.names(acl.as(Office.address("lu")), "/")).containsExactly("b");
        }
    }

    private List<String> findings(Workspace workspace, Password password) throws IOException {
        return workspace.checking().check(story.vault, password, null).findings().stream()
                .map(finding -> finding.path().toString())
                .toList();
    }

    private static List<Entry> contents(OpenVault vault) throws IOException {
        return Office.reserved(vault, "contents");
    }
}
