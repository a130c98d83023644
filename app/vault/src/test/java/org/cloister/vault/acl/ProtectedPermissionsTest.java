package org.cloister.vault.acl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.vault.acl.Office.get;
import static org.cloister.vault.acl.Office.put;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.Story;
import org.cloister.vault.internal.fs.Entry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProtectedPermissionsTest {
    @Test
    void storageCannotOpenAFileByRollingBackOrDeletingItsRecord(@TempDir Path root) throws IOException {
        Story story = new Story(root);
        story.ada.workspace.protecting().protect(story.vault, Story.password(), null, null);
        try (Office office = new Office(story, true)) {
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

            office.acl.reset("/file");
            assertThat(office.lu.list("/")).isEmpty();
        }
    }

    private static void assertRefused(Office office) {
        assertThatThrownBy(() -> office.lu.read("/file")).isInstanceOf(CloisterException.class);
        assertThatThrownBy(() -> office.lu.list("/")).isInstanceOf(CloisterException.class);
    }

    private static List<Path> records(Office office) throws IOException {
        return Office.reserved(office.served, "permissions").stream()
                .map(Entry::attributes)
                .map(record -> record.fileKey())
                .toList();
    }
}
