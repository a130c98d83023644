package org.cloister.vault.internal.fs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.vault.internal.disk.Disk;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamesTest {
    @Test
    void aNameIsLookedForBehindAShortSuffixOnly(@TempDir Path folder) throws IOException {
        try (TestVault vault = new TestVault(folder, TestVault.Mode.SGX)) {
            Names names = vault.fs.names();
            Folder root = names.folder("", null);
            String stored = Disk.nameOf(names.slot(root, "a").entry()).replace(".c9r", "");
            assertThat(names.decrypt(root, stored + "-".repeat(255))).contains("a");
            assertThat(names.decrypt(root, stored + "-".repeat(256))).isEmpty();
        }
    }
}
