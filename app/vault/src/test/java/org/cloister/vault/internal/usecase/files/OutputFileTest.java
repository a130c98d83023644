package org.cloister.vault.internal.usecase.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void aLinkIsNeverReplacedAndIsFollowedOnlyToAFile() throws IOException {
        Path target = Files.createDirectory(folder.resolve("elsewhere")).resolve("file");
        Path link = Files.createSymbolicLink(folder.resolve("link"), target);

        assertThatThrownBy(() -> write(link, "early")).hasMessageContaining("leads to no file");
        assertThat(target).doesNotExist();

        Files.writeString(target, "old");
        write(link, "new");

        assertThat(link).isSymbolicLink();
        assertThat(target).hasContent("new");
    }

    @Test
    void whatAnOldFileAllowedItsGroupGoesToNoOtherGroup() throws IOException {
        Configuration posix =
                Configuration.unix().toBuilder().setAttributeViews("posix").build();
        try (FileSystem disk = Jimfs.newFileSystem(posix)) {
            Path file = Files.writeString(disk.getPath("file"), "old");
            GroupPrincipal finance = disk.getUserPrincipalLookupService().lookupPrincipalByGroupName("finance");
            Files.setAttribute(file, "posix:group", finance);
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));

            write(file, "new");

            assertThat(file).hasContent("new");
            assertThat(Files.getAttribute(file, "posix:group")).isEqualTo(finance);
            assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
        }
    }

    private static void write(Path file, String content) throws IOException {
        OutputFile.write(file, true, out -> out.write(content.getBytes(UTF_8)));
    }
}
