package org.cloister.vault.internal.usecase.acl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.vault.internal.usecase.acl.Office.get;
import static org.cloister.vault.internal.usecase.acl.Office.names;
import static org.cloister.vault.internal.usecase.acl.Office.person;
import static org.cloister.vault.internal.usecase.acl.Office.put;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Right;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepairedPermissionsTest {
    @Test
    void theCopyThatAFoldersSecondNameGetsIsShownToNoUser(@TempDir Path root) throws IOException {
        try (Office office = new Office(root, false)) {
            office.kim.makeFolder("/a");
            put(office.kim, "/a/salaries", "secret");
            office.acl.reset("/a/salaries");
            office.acl.setRights("/a/salaries", Map.of(person("kim"), Right.READ));
            ContentFolders folders = new ContentFolders((VaultFileSystem) office.served.fileSystem());
            folders.create(office.path("/b"), folders.idOf(office.path("/a")));
            assertThat(names(office.lu, "/b")).isEmpty();

            var repairs = office.story
                    .ada
                    .workspace
                    .checking()
                    .repair(office.story.vault, null, null)
                    .repairs();

            assertThat(names(office.lu, "/")).containsExactly("a");
            assertThat(repairs).singleElement().asString().contains("/b", "to nobody");
            assertThat(Files.readString(office.path("/b/salaries"))).isEqualTo("secret");
            assertThat(get(office.kim, "/a/salaries")).isEqualTo("secret");
        }
    }
}
