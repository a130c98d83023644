package org.cloister.vault.internal.usecase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VaultListTest {
    @TempDir
    Path scratch;

    private final List<String> notices = new ArrayList<>();

    @Test
    void keepsSettingsAcrossAMoveAndListsAVaultOnce() throws IOException {
        Path folder = arrivingVault("b");
        list().add(folder);
        list().change(
                        folder,
                        vault -> vault.withOutlet(ListedVault.Outlet.WEBDAV).withIdle(Duration.ofMinutes(5)));
        list().add(Files.createSymbolicLink(scratch.resolve("link"), folder));
        Path moved = Files.move(folder, scratch.resolve("c"));
        list().relocate(folder, moved);
        assertThat(list().all())
                .containsExactly(new ListedVault(moved, ListedVault.Outlet.WEBDAV, Duration.ofMinutes(5), false));
        list().remove(moved);
        assertThat(list().all()).isEmpty();
        assertThat(moved.resolve("d")).exists();
    }

    @Test
    void refusesAFolderWithNoVault() {
        assertThatThrownBy(() -> list().add(scratch)).hasMessageContaining("is not a vault");
    }

    @Test
    void aDamagedRecordCostsOnlyItsOwnEntry() throws IOException {
        list().add(arrivingVault("a"));
        try (Stream<Path> records = Files.list(scratch.resolve("profile/list"))) {
            Files.writeString(records.findAny().orElseThrow(), "damaged");
        }
        list().add(arrivingVault("b"));
        assertThat(list().all()).extracting(ListedVault::name).containsExactly("b");
        assertThat(notices).last().asString().contains("Add it again");
        list().add(scratch.resolve("a"));
        assertThat(list().all()).hasSize(2);
    }

    @Test
    void aRecordWhoseFolderIsNoPathIsDamaged() throws IOException {
        String folder = "/a\0b";
        DurableFiles.write(
                scratch.resolve("profile/list/" + Id.hash(folder.getBytes(UTF_8)) + ".rec"),
                new Draft(Kind.LISTED_VAULT).text(1, folder).u8(2, 0).u32(3, 0).unsigned());
        assertThat(list().all()).isEmpty();
        assertThat(notices).last().asString().contains("Add it again");
    }

    @Test
    void aWindowLeftOfTheMainScreenIsRemembered() throws IOException {
        WindowPlacement placement = new WindowPlacement(-1200, 40, 900, 600, true);
        assertThat(WindowPlacement.of(scratch)).isEmpty();
        placement.save(scratch);
        assertThat(WindowPlacement.of(scratch)).contains(placement);
    }

    @Test
    void syncFoldersAreNoticedByName() throws IOException {
        for (String name : List.of("OneDrive - Example", "Boxes", "Library/CloudStorage/Dropbox")) {
            Files.createDirectories(scratch.resolve(name));
        }
        Files.createFile(scratch.resolve("Nextcloud"));
        assertThat(SyncFolder.under(scratch))
                .extracting(SyncFolder::name)
                .containsExactly("Dropbox", "OneDrive - Example");
    }

    private Path arrivingVault(String name) throws IOException {
        return Files.createDirectories(scratch.resolve(name).resolve("d")).getParent();
    }

    private VaultList list() {
        User user = new User() {
            @Override
            public Password profilePassword(boolean isNew) {
                throw new AssertionError("the list needs no password");
            }

            @Override
            public void confirm(String question) {
                throw new AssertionError(question);
            }

            @Override
            public void notice(String message) {
                notices.add(message);
            }
        };
        return new Workspace(scratch.resolve("profile"), null, user, InstantSource.system()).vaultList();
    }
}
