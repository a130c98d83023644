package org.cloister.vault.internal.usecase.acl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.cloister.vault.internal.usecase.acl.Office.STAFF;
import static org.cloister.vault.internal.usecase.acl.Office.get;
import static org.cloister.vault.internal.usecase.acl.Office.names;
import static org.cloister.vault.internal.usecase.acl.Office.person;
import static org.cloister.vault.internal.usecase.acl.Office.put;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.cloister.vault.internal.model.Right;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What each right allows. The tests share a vault, and each keeps to a folder of its own. */
class RightsTest {
    private static Office office;
    private static UserFiles kim;
    private static UserFiles lu;
    private static UserFiles max;

    @BeforeAll
    static void open(@TempDir Path root) throws IOException {
        office = new Office(root, false);
        kim = office.kim;
        lu = office.lu;
        max = office.max;
    }

    @AfterAll
    static void close() throws IOException {
        office.close();
    }

    @Test
    void noUserTakesTheNameUnderWhichFilesAreRescued() throws IOException {
        kim.makeFolder("/trap");
        for (String name : List.of("/lost+found", "/lost+found (folder)")) {
            for (ThrowingCallable call : List.<ThrowingCallable>of(
                    () -> kim.makeFolder(name),
                    () -> put(kim, name, "text"),
                    () -> kim.move("/trap", name, true),
                    () -> kim.copy("/trap", name, true, true, _ -> {}))) {
                assertThatThrownBy(call).isInstanceOf(AccessDeniedException.class);
            }
        }
        assertThat(put(kim, "/trap/lost+found", "text")).isTrue();
    }

    @Test
    void eachRightAllowsItsOwnCallsAndNoMore() throws IOException {
        for (Right right : Right.values()) {
            String top = "/levels-" + right;
            kim.makeFolder(top);
            for (String name : List.of("file", "to move", "to delete")) {
                put(kim, top + "/" + name, "text");
            }
            kim.setRights(top, Map.of(person("max"), right));
            Map<Right, List<ThrowingCallable>> calls = Map.of(
                    Right.READ,
                    List.of(() -> max.stat(top), () -> max.list(top), () -> get(max, top + "/file")),
                    Right.WRITE,
                    List.of(
                            () -> max.checkWrite(top + "/new"),
                            () -> put(max, top + "/file", "other"),
                            () -> put(max, top + "/new", "new"),
                            () -> max.makeFolder(top + "/folder"),
                            () -> max.setModified(top + "/file", Instant.EPOCH),
                            () -> max.copy(top + "/file", top + "/copy", false, true, _ -> {}),
                            () -> max.move(top + "/to move", top + "/moved", false),
                            () -> max.delete(top + "/to delete")),
                    Right.OWN,
                    List.of(
                            () -> max.permissions(top + "/file"),
                            () -> max.setRights(top + "/file", Map.of(STAFF, Right.READ)),
                            () -> max.setInheritance(top + "/file", true)));
            calls.forEach((needed, list) -> list.forEach(call -> {
                if (right.includes(needed)) {
                    assertThat(catchThrowable(call)).isNull();
                } else {
                    assertThatThrownBy(call).isInstanceOfAny(AccessDeniedException.class, NoSuchFileException.class);
                }
            }));
            assertThat(get(kim, top + "/file")).isEqualTo(right.includes(Right.WRITE) ? "other" : "text");
            assertThat(names(kim, top)).hasSize(right.includes(Right.WRITE) ? 5 : 3);
        }
    }

    @Test
    void whatMayNotBeReadIsNotListedAndIsRefusedLikeWhatIsNotThere() throws IOException {
        kim.makeFolder("/unseen");
        kim.makeFolder("/unseen/folder");
        put(kim, "/unseen/folder/file", "secret");
        put(kim, "/unseen/file", "secret");
        put(kim, "/unseen/open", "open");
        kim.setRights("/unseen", Map.of(person("max"), Right.READ));
        kim.setInheritance("/unseen/folder", false);
        kim.setInheritance("/unseen/file", false);

        assertThat(names(max, "/unseen")).containsExactly("open");
        assertThat(names(kim, "/unseen")).containsExactly("file", "folder", "open");
        for (String hidden : List.of("file", "folder")) {
            for (String below : List.of("", "/file", "/absent", "/file/deeper")) {
                assertThat(refusals("/unseen/" + hidden + below, hidden))
                        .isEqualTo(refusals("/unseen/nothing" + below, "nothing"));
            }
        }
    }

    private static List<String> refusals(String path, String name) {
        return List.<ThrowingCallable>of(
                        () -> max.stat(path),
                        () -> max.list(path),
                        () -> max.read(path),
                        () -> max.write(path),
                        () -> max.checkWrite(path),
                        () -> max.makeFolder(path),
                        () -> max.delete(path),
                        () -> max.permissions(path),
                        () -> max.move(path, "/x", true),
                        () -> max.move("/unseen/open", path, false),
                        () -> max.copy(path, "/x", true, true, _ -> {}),
                        () -> max.copy("/unseen/open", path, false, true, _ -> {}))
                .stream()
                .map(call -> catchThrowable(call).toString().replace("/unseen/" + name, "PATH"))
                .toList();
    }

    @Test
    void aGrantOnOneFileOpensThatFileAlone() throws IOException {
        kim.makeFolder("/deep");
        put(kim, "/deep/file", "first");
        put(kim, "/deep/other", "other");
        kim.setRights("/deep/file", Map.of(person("max"), Right.WRITE));

        assertThat(put(max, "/deep/file", "second")).isFalse();
        assertThat(get(max, "/deep/file")).isEqualTo("second");
        assertThat(max.find("/deep")).isEmpty();
        assertThat(max.find("/deep/other")).isEmpty();
        assertThat(names(max, "/")).doesNotContain("deep");
        assertThatThrownBy(() -> max.delete("/deep/file")).isInstanceOf(AccessDeniedException.class);
        assertThat(kim.permissions("/deep/file").creator()).isEqualTo(Office.address("kim"));
    }

    @Test
    void aCreatorOwnsAnEntryWhileTheyMayWriteInItsFolder() throws IOException {
        kim.makeFolder("/guests");
        kim.setRights("/guests", Map.of(person("max"), Right.WRITE));
        max.makeFolder("/guests/max");
        put(max, "/guests/max/file", "mine");
        assertThat(max.stat("/guests/max/file").right()).isEqualTo(Right.OWN);
        assertThat(lu.stat("/guests/max/file").right()).isEqualTo(Right.WRITE);

        kim.setRights("/guests", Map.of(person("max"), Right.READ));
        assertThat(max.stat("/guests/max/file").right()).isEqualTo(Right.READ);
        kim.setRights("/guests", Map.of(person("max"), Right.NONE));
        assertThat(max.find("/guests/max/file")).isEmpty();
    }

    @Test
    void permissionsNameWhereEachGrantComesFrom() throws IOException {
        kim.makeFolder("/shown");
        put(lu, "/shown/file", "text");
        lu.setRights("/shown/file", Map.of(person("max"), Right.READ, Grantee.group("FINANCE"), Right.OWN));

        assertThat(lu.permissions("/shown/file"))
                .isEqualTo(new Permissions(
                        "/shown/file",
                        Office.address("lu"),
                        true,
                        List.of(
                                new Grant(Grantee.group("finance"), Right.OWN, "/shown/file"),
                                new Grant(person("max"), Right.READ, "/shown/file"),
                                new Grant(person("kim"), Right.OWN, "/shown"),
                                new Grant(STAFF, Right.WRITE, "/"))));
        assertThatThrownBy(() -> kim.setInheritance("/shown/file", false)).hasMessageContaining("only by inheritance");
        lu.setInheritance("/shown/file", false);
        assertThat(lu.permissions("/shown/file").grants()).hasSize(2);
    }

    @Test
    void aBadChangeOfPermissionsChangesNothing() throws IOException {
        put(kim, "/bad", "text");
        Map<Grantee, Right> tooMany = new HashMap<>();
        for (int i = 0; i <= 4096; i++) {
            tooMany.put(person("p" + i), Right.READ);
        }
        Map<Grantee, Right> unknown = Map.of(person("max"), Right.READ, Grantee.group("nobody"), Right.READ);
        Permissions before = kim.permissions("/bad");

        assertThatThrownBy(() -> kim.setRights("/bad", tooMany)).hasMessageContaining("at most 4096");
        assertThatThrownBy(() -> kim.setRights("/bad", unknown)).hasMessageContaining("no group named");
        assertThat(kim.permissions("/bad")).isEqualTo(before);
    }

    @Test
    void treesAreMovedAndDeletedOnlyWholeAndCopiedOnlyAsFarAsTheyAreRead() throws IOException {
        kim.makeFolder("/tree");
        kim.makeFolder("/tree/inner");
        put(kim, "/tree/inner/open", "open");
        put(kim, "/tree/inner/private", "secret");
        kim.setInheritance("/tree/inner/private", false);
        lu.makeFolder("/tree-of-lu");

        for (ThrowingCallable call : List.<ThrowingCallable>of(
                () -> lu.delete("/tree"),
                () -> lu.move("/tree", "/tree-of-lu/taken", false),
                () -> lu.move("/tree-of-lu", "/tree", true),
                () -> lu.copy("/tree-of-lu", "/tree", true, true, _ -> {}),
                () -> lu.move("/tree/inner/open", "/tree/inner/private", true),
                () -> lu.copy("/tree/inner/open", "/tree/inner/private", true, true, _ -> {}),
                () -> lu.makeFolder("/tree/inner/private"),
                () -> put(lu, "/tree/inner/private", "mine"))) {
            assertThatThrownBy(call).isInstanceOf(AccessDeniedException.class);
        }
        assertThat(names(kim, "/tree/inner")).containsExactly("open", "private");
        assertThat(get(kim, "/tree/inner/private")).isEqualTo("secret");

        assertThatThrownBy(() -> lu.copy("/tree", "/tree-of-lu", false, true, _ -> {}))
                .isInstanceOf(FileAlreadyExistsException.class);
        assertThat(lu.copy("/tree", "/tree-of-lu", true, true, _ -> {})).isFalse();
        assertThat(office.path("/tree-of-lu/inner/open")).hasContent("open");
        assertThat(office.path("/tree-of-lu/inner/private")).doesNotExist();
        assertThat(lu.stat("/tree-of-lu/inner/open").right()).isEqualTo(Right.OWN);
        assertThat(names(lu, "/")).noneMatch(name -> name.startsWith("("));
        assertThatThrownBy(() -> kim.move("/tree", "/tree/inner/tree", true)).hasMessageContaining("within");
    }

    @Test
    void linksDotsAndTheReservedFolderLeadNowhere() throws IOException {
        kim.makeFolder("/links");
        put(kim, "/links-secret", "secret");
        kim.setInheritance("/links-secret", false);
        Files.createSymbolicLink(office.path("/links/file"), office.path("/links-secret"));
        Files.createSymbolicLink(office.path("/links/root"), office.path("/"));

        assertThat(names(lu, "/links")).isEmpty();
        assertThat(names(lu, "/")).noneMatch(name -> name.startsWith(".cloister"));
        for (String path : List.of(
                "/links/file",
                "/links/root/links-secret",
                "/.cloister-reserved",
                "//.cloister-reserved/permissions/",
                "/.cloister-reserved (conflict 1a2b3c4d)")) {
            assertThatThrownBy(() -> lu.read(path)).isInstanceOf(NoSuchFileException.class);
            assertThatThrownBy(() -> lu.list(path)).isInstanceOf(NoSuchFileException.class);
            assertThatThrownBy(() -> lu.write(path)).isInstanceOf(AccessDeniedException.class);
            assertThatThrownBy(() -> lu.makeFolder(path)).isInstanceOf(AccessDeniedException.class);
        }
        for (String path : List.of("/links/../links-secret", "/links/.", "/links/../.cloister-reserved", "/a\0b")) {
            assertThatThrownBy(() -> lu.find(path)).hasMessageStartingWith("A path");
        }
        lu.copy("/links", "/links-copy", false, true, _ -> {});
        assertThat(office.path("/links-copy")).isEmptyDirectory();
        lu.delete("/links");
        assertThat(get(kim, "/links-secret")).isEqualTo("secret");
        assertThatThrownBy(() -> kim.delete("/")).isInstanceOf(AccessDeniedException.class);
    }

    @Test
    void anUploadIsCheckedAgainWhenItEnds() throws IOException {
        kim.makeFolder("/late");
        kim.setRights("/late", Map.of(person("max"), Right.WRITE));
        try (Upload upload = max.write("/late/file")) {
            kim.setRights("/late", Map.of(person("max"), Right.READ));
            assertThatThrownBy(() -> upload.commit(null, _ -> {})).isInstanceOf(AccessDeniedException.class);
        }
        assertThat(names(kim, "/late")).isEmpty();
    }

    @Test
    void aVersionChangesWithContentsOfTheSameSizeAndTime() throws IOException {
        put(kim, "/versioned", "one");
        kim.setModified("/versioned", Instant.EPOCH);
        String first = kim.stat("/versioned").version();
        put(kim, "/versioned", "two");
        kim.setModified("/versioned", Instant.EPOCH);

        assertThat(kim.stat("/versioned").version()).isNotEqualTo(first);
    }
}
