package org.cloister.vault.internal.usecase.acl;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.vault.internal.usecase.acl.Office.get;
import static org.cloister.vault.internal.usecase.acl.Office.names;
import static org.cloister.vault.internal.usecase.acl.Office.person;
import static org.cloister.vault.internal.usecase.acl.Office.put;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Observer;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.model.VaultEntry;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.files.CopyOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of permissions when entries or their records change, through a server or past it. */
class FollowingTest {
    private static Office office;
    private static OpenVault bens;

    @BeforeAll
    static void open(@TempDir Path root) throws IOException {
        office = new Office(root, false);
        bens = office.story.ben.open(Intent.WRITE);
    }

    @AfterAll
    static void close() throws IOException {
        bens.close();
        office.close();
    }

    @Test
    void rightsFollowAMoveByAUserOrAMember() throws IOException {
        office.kim.makeFolder("/from");
        put(office.kim, "/from/inside", "text");
        forMaxAlone("/from");
        put(office.kim, "/file", "text");
        forMaxAlone("/file");
        office.kim.makeFolder("/to");

        office.kim.move("/from", "/to/folder", false);
        office.kim.move("/file", "/to/file", false);
        assertForMaxAlone("/to/folder/inside", "/to/file");

        bens.files().move("/to/folder", "/folder of ben");
        bens.files().move("/to/file", "/" + "long".repeat(60));
        assertForMaxAlone("/folder of ben/inside", "/" + "long".repeat(60));
        put(office.kim, "/to/file", "another");
        assertThat(readers("/to/file")).containsExactly("lu");
    }

    @Test
    void rightsVanishWithADelete() throws IOException {
        int records = Office.reserved(bens, "permissions").size();
        for (boolean byMember : List.of(true, false)) {
            office.kim.makeFolder("/gone");
            put(office.kim, "/gone/file", "text");
            forMaxAlone("/gone/file");
            forMaxAlone("/gone");
            if (byMember) {
                bens.files().remove("/gone", true);
            } else {
                office.kim.delete("/gone");
            }
            assertThat(Office.reserved(bens, "permissions")).hasSize(records);

            bens.files().mkdir("/gone", false);
            Files.writeString(asBen("/gone/file"), "another");
            assertThat(readers("/gone/file")).containsExactly("lu");
            bens.files().remove("/gone", true);
        }
    }

    @Test
    void noWayOfSavingOpensAFileToItsFolder(@TempDir Path local) throws IOException {
        put(office.kim, "/saved", "first");
        forMaxAlone("/saved");

        Files.writeString(asBen("/saved"), "in place");
        bens.files().put(Files.writeString(local.resolve("f"), "put"), "/saved", new CopyOptions(true, false), _ -> {});
        Files.move(Files.writeString(asBen("/saved.tmp"), "renamed over it"), asBen("/saved"), REPLACE_EXISTING);
        put(office.kim, "/saved.tmp", "by a user");
        office.kim.move("/saved.tmp", "/saved", true);
        assertForMaxAlone("/saved");
        assertThat(get(office.max, "/saved")).isEqualTo("by a user");

        Files.move(asBen("/saved"), asBen("/saved~"));
        Files.writeString(asBen("/saved"), "after renaming it aside");
        assertForMaxAlone("/saved~");
        assertThat(readers("/saved")).isEmpty();
    }

    @Test
    void aRecordThatHasLostItsFileGrantsNothingToTheNext() throws IOException {
        put(office.kim, "/stale", "text");
        office.acl.setRights("/stale", Map.of(person("max"), Right.READ));
        Files.delete(whole().getPath("/stale"));

        Files.writeString(asBen("/stale"), "another");

        assertThat(readers("/stale")).containsExactly("lu");
    }

    @Test
    void aListingShowsNothingHiddenThatAnotherProcessTakesAwayMeanwhile() throws IOException {
        office.kim.makeFolder("/racing");
        put(office.kim, "/racing/open", "text");
        put(office.kim, "/racing/file", "text");
        office.kim.makeFolder("/racing/folder");
        forMaxAlone("/racing/file");
        forMaxAlone("/racing/folder");
        VaultFileSystem served = (VaultFileSystem) office.served.fileSystem();
        served.observe(new Observer() {
            @Override
            public void listed(List<Entry> entries) {
                served.observe(new Observer() {});
                try {
                    Files.move(asBen("/racing/file"), asBen("/raced"));
                    Files.delete(asBen("/racing/folder"));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });

        assertThat(names(office.lu, "/racing")).containsExactly("open");
        assertThat(asBen("/raced")).exists();
    }

    @Test
    void whatHasLostItsRuleInheritsNothing() throws IOException {
        put(office.kim, "/contested", "text");
        conflictCopyOf(whole().entry(whole().getPath("/contested")));
        bens.files().mkdir("/lost+found", false);
        bens.files().mkdir("/lost+found (folder)", false);

        assertThat(bens.files().list("/", false).entries()).anyMatch(entry -> entry.conflictCopyOf() != null);
        assertThat(names(office.lu, "/")).contains("contested").noneMatch(name -> name.matches(".*(conflict|lost).*"));
    }

    @Test
    void aDamagedOrSwappedRecordLetsNobodyIn() throws IOException {
        office.kim.makeFolder("/harmed");
        Path open = recordMadeBy("/harmed/open").attributes().fileKey();
        Path record = recordMadeBy("/harmed/file").attributes().fileKey();
        forMaxAlone("/harmed/file");
        byte[] flipped = Files.readAllBytes(record);
        flipped[flipped.length - 1] ^= 1;

        for (byte[] stored : List.of(flipped, Files.readAllBytes(open))) {
            Files.write(record, stored);
            assertThatThrownBy(() -> office.lu.read("/harmed/file")).hasMessageContaining("damaged");
            assertThatThrownBy(() -> bens.files().move("/harmed/file", "/out")).hasMessageContaining("acl reset");
            assertThatThrownBy(() -> office.lu.list("/harmed")).hasMessageStartingWith("Something in /harmed is");
        }
        office.acl.reset("/harmed/file");
        assertThat(names(office.kim, "/harmed")).containsExactly("open");
    }

    @Test
    void tidyingKeepsWhatBothSidesOfAConflictAllow() throws IOException {
        Entry record = recordMadeBy("/merged");
        office.acl.setRights("/merged", Map.of(person("a"), Right.OWN, person("b"), Right.READ));
        conflictCopyOf(record);
        office.acl.setRights(
                "/merged", Map.of(person("a"), Right.READ, person("b"), Right.NONE, person("c"), Right.READ));

        assertThat(office.acl.tidy().conflicts()).isEqualTo(1);

        assertThat(office.acl.permissions("/merged").grants())
                .filteredOn(grant -> grant.from().equals("/merged"))
                .containsExactly(new Grant(person("a"), Right.READ, "/merged"));
    }

    @Test
    void membersNeitherSeeNorReachTheReservedFolder(@TempDir Path local) throws IOException {
        bens.files().get("/", local, new CopyOptions(false, false), _ -> {});

        assertThat(local).isDirectoryNotContaining("glob:**/.cloister*");
        assertThat(bens.files().list("/", true).entries())
                .extracting(VaultEntry::path)
                .noneMatch(path -> path.contains("reserved"));
        Path link = Files.createSymbolicLink(asBen("/way in"), asBen("/.cloister-reserved"));
        assertThatThrownBy(() -> Files.list(link)).hasMessageContaining("Use another name");
        assertThatThrownBy(() -> bens.files().remove("/a/../.cloister-reserved", true))
                .hasMessageContaining("Use another name");
        assertThatThrownBy(() -> bens.files().move("/way in", "/.cloister-reserved/permissions/x"))
                .hasMessageContaining("Use another name");
    }

    private static Entry recordMadeBy(String file) throws IOException {
        List<Path> before =
                Office.reserved(bens, "permissions").stream().map(Entry::path).toList();
        put(office.kim, file, "text");
        return Office.reserved(bens, "permissions").stream()
                .filter(record -> !before.contains(record.path()))
                .findFirst()
                .orElseThrow();
    }

    private static void conflictCopyOf(Entry entry) throws IOException {
        Path stored = entry.attributes().fileKey();
        Files.copy(stored, stored.resolveSibling(stored.getFileName().toString().replace(".c9r", " (1).c9r")));
    }

    private static void forMaxAlone(String path) throws IOException {
        office.acl.setRights(path, Map.of(person("max"), Right.READ));
        office.acl.setInheritance(path, false);
    }

    private static void assertForMaxAlone(String... paths) throws IOException {
        for (String path : paths) {
            assertThat(readers(path)).as(path).containsExactly("max");
        }
    }

    /** Of Lu, who inherits, and Max, who does not. */
    private static List<String> readers(String path) throws IOException {
        List<String> readers = new ArrayList<>();
        for (String name : List.of("lu", "max")) {
            office.acl.as(Office.address(name)).find(path).ifPresent(_ -> readers.add(name));
        }
        return readers;
    }

    private static Path asBen(String path) {
        return bens.fileSystem().getPath(path);
    }

    private static VaultFileSystem whole() {
        return ((VaultFileSystem) bens.fileSystem()).whole();
    }
}
