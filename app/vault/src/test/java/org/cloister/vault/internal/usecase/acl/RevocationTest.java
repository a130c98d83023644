package org.cloister.vault.internal.usecase.acl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.vault.internal.usecase.Story.addresses;
import static org.cloister.vault.internal.usecase.acl.Office.STAFF;
import static org.cloister.vault.internal.usecase.acl.Office.get;
import static org.cloister.vault.internal.usecase.acl.Office.names;
import static org.cloister.vault.internal.usecase.acl.Office.person;
import static org.cloister.vault.internal.usecase.acl.Office.put;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.vault.internal.fs.VaultAttributes;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes that others make while a server has the vault open. */
class RevocationTest {
    private Office office;
    private Story story;

    @BeforeEach
    void open(@TempDir Path root) throws IOException {
        office = new Office(root, false);
        story = office.story;
        put(office.kim, "/file", "text");
    }

    @AfterEach
    void close() throws IOException {
        office.close();
    }

    @Test
    void aRemovalCountsOnTheNextRequestAndEncryptsNothingAgain() throws IOException {
        Path stored =
                ((VaultAttributes) Files.readAttributes(office.path("/file"), BasicFileAttributes.class)).fileKey();
        byte[] before = Files.readAllBytes(stored);
        assertThat(get(office.kim, "/file")).isEqualTo("text");

        story.administer().removeFromGroup("staff", addresses("kim"));
        assertThat(office.kim.find("/file")).as("though she made it").isEmpty();
        assertThat(get(office.lu, "/file")).isEqualTo("text");

        story.admit().addToGroup("staff", addresses("max"));
        assertThat(get(office.max, "/file")).isEqualTo("text");

        try (OpenVault other = story.ben.open(Intent.WRITE)) {
            other.accessControl(story.view()).setRights("/", Map.of(STAFF, Right.NONE));
        }
        assertThat(names(office.lu, "/")).isEmpty();
        assertThat(stored).hasBinaryContent(before);
    }

    @Test
    void aNewGroupGetsNothingFromAnOldOneOfItsName() throws IOException {
        story.administer().deleteGroup("staff");
        story.admit().createGroup("staff", addresses("lu"));

        assertThat(office.lu.find("/file")).isEmpty();
        assertThat(office.acl.permissions("/").grants()).isEmpty();
        office.acl.setRights("/", Map.of(STAFF, Right.READ));
        assertThat(office.lu.find("/file")).isPresent();
    }

    @Test
    void nobodyIsServedWhileTheTeamIsOutOfReachOrBehind() throws IOException {
        office.acl.setRights("/file", Map.of(person("max"), Right.READ));
        Path away = Files.move(story.team, story.root.resolve("away"));
        assertNobodyIsServed();
        Files.move(away, story.team);
        assertThat(get(office.max, "/file")).isEqualTo("text");

        Story.Step deliver = story.withhold(story.team, () -> {
            story.administer().removeFromGroup("staff", addresses("lu"));
            assertThat(office.lu.find("/file")).isEmpty();
        });
        assertNobodyIsServed();
        deliver.run();
        assertThat(get(office.kim, "/file")).isEqualTo("text");
        assertThat(office.lu.find("/file")).isEmpty();
    }

    @Test
    void nobodyIsServedWhileTheTeamIsForked() throws IOException {
        Story.Step deliver = story.withhold(
                story.team,
                () -> story.withhold(
                        story.admin.workspace.home(),
                        () -> story.administer().removeFromGroup("staff", addresses("lu"))));
        story.admit().addToGroup("staff", addresses("max"));
        assertThat(get(office.lu, "/file")).isEqualTo("text");

        deliver.run();

        assertThatThrownBy(() -> office.lu.read("/file")).hasMessageContaining("two places at once");
        assertThatThrownBy(() -> office.max.list("/")).hasMessageContaining("two places at once");
    }

    @Test
    void changesFromTwoOpenVaultsAtOnceAreAllKept() throws IOException, InterruptedException, ExecutionException {
        List<Future<?>> changes = new ArrayList<>();
        try (OpenVault other = story.ben.open(Intent.WRITE);
                ExecutorService threads = Executors.newFixedThreadPool(4)) {
            List<AccessControl> both = List.of(office.acl, other.accessControl(story.view()));
            for (int i = 0; i < 24; i++) {
                AccessControl control = both.get(i % 2);
                Grantee grantee = person("p" + i);
                changes.add(threads.submit(() -> {
                    control.setRights("/", Map.of(grantee, Right.READ));
                    return control;
                }));
            }
        }
        for (Future<?> change : changes) {
            change.get();
        }

        assertThat(office.acl.permissions("/").grants()).hasSize(25);
    }

    private void assertNobodyIsServed() {
        for (UserFiles user : List.of(office.kim, office.lu, office.max)) {
            assertThatThrownBy(() -> user.read("/file"))
                    .isInstanceOfSatisfying(
                            CloisterException.class, e -> assertThat(e.reason()).isEqualTo(Reason.SYNCING));
        }
    }
}
