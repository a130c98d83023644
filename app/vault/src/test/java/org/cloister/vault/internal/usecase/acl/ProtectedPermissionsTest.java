package org.cloister.vault.internal.usecase.acl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.vault.internal.usecase.acl.Office.get;
import static org.cloister.vault.internal.usecase.acl.Office.put;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProtectedPermissionsTest {
    @Test
    void storageCannotOpenAFileByRollingBackOrDeletingItsRecord(@TempDir Path root) throws IOException {
        try (Office office = protectedOffice(root)) {
            List<Path> others = records(office);
            put(office.kim, "/file", "secret");
            Path record = records(office).stream()
                    .filter(each -> !others.contains(each))
                    .findFirst()
                    .orElseThrow();
            byte[] inheriting = Files.readAllBytes(record);
            assertThat(get(office.lu, "/file")).isEqualTo("secret");
            office.kim.setInheritance("/file", false);
            assertThat(office.lu.find("/file")).isEmpty();

            Files.write(record, inheriting);
            assertRefused(office);
            Files.delete(record);
            assertRefused(office);

            Files.setLastModifiedTime(record.getParent(), FileTime.fromMillis(0)); // Sync has gone quiet.
            office.acl.reset("/file");
            assertThat(office.lu.list("/")).isEmpty();
        }
    }

    @Test
    void anothersChangeCountsOnTheNextRequest(@TempDir Path root) throws IOException {
        try (Office office = protectedOffice(root);
                OpenVault other = office.story.ben.open(Intent.WRITE)) {
            AccessControl bens = other.accessControl(office.story.view());
            put(office.kim, "/file", "text");
            for (Right right : List.of(Right.READ, Right.NONE, Right.WRITE)) {
                bens.setRights("/", Map.of(Office.STAFF, right));
                assertThat(office.lu.stat("/").right()).isEqualTo(right);
                bens.setRights("/file", Map.of(Office.person("max"), right));
                assertThat(office.max.find("/file").map(Item::right).orElse(Right.NONE))
                        .isEqualTo(right);
            }
        }
    }

    private static Office protectedOffice(Path root) throws IOException {
        Story story = new Story(root);
        story.ada.workspace.protecting().protect(story.vault, Story.password(), null, null);
        return new Office(story, true);
    }

    /** The running server may go by what it has read before. One that starts now has only storage to go by. */
    private static void assertRefused(Office office) throws IOException {
        assertThatIOException().isThrownBy(() -> office.lu.read("/file"));
        try (OpenVault restarted = office.story.ada.open(Intent.READ)) {
            UserFiles lu = restarted.accessControl(office.story.view()).as(Office.address("lu"));
            assertThatThrownBy(() -> lu.read("/file")).isInstanceOf(CloisterException.class);
            assertThatThrownBy(() -> lu.list("/")).isInstanceOf(CloisterException.class);
        }
    }

    private static List<Path> records(Office office) throws IOException {
        return Office.reserved(office.served, "permissions").stream()
                .map(Entry::attributes)
                .map(record -> record.fileKey())
                .toList();
    }
}
