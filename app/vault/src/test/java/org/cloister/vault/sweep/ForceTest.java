package org.cloister.vault.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cloister.vault.internal.fs.TestVault;
import org.cloister.vault.sweep.TappedFileSystem.Change;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForceTest {
    @TempDir
    Path tmp;

    @Test
    void aChannelThatOnlyReadsSyncsTheFileAndItsNameAndWritesNothing() throws IOException {
        List<Change> changes = new ArrayList<>();
        TappedFileSystem tapped = new TappedFileSystem(tmp.getFileSystem(), (change, _) -> changes.add(change));
        try (TestVault vault = new TestVault(tapped.getPath(tmp.toString()), TestVault.Mode.SGX);
                FileChannel reader = FileChannel.open(vault.write("f", "text"))) {
            changes.clear();
            reader.force(true);

            assertThat(changes).containsOnly(Change.SYNC_FILE, Change.SYNC_FOLDER);
        }
    }
}
