package org.cloister.vault.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListingLimitTest {
    @TempDir
    Path folder;

    @Test
    void listsAFolderUpToTheLimitAndRefusesALargerOne() throws IOException {
        List<Path> made = new ArrayList<>();
        for (int name = 100; name < 228; name++) {
            made.add(Files.createFile(folder.resolve(String.valueOf(name))));
        }
        for (int most : new int[] {128, 127 * 32, 128 * 32}) {
            assertThat(Disk.children(folder, most)).isEqualTo(made);
        }
        assertThatThrownBy(() -> Disk.children(folder, 127))
                .isInstanceOf(CloisterException.class)
                .hasMessageContaining("more than 127 entries");
    }
}
