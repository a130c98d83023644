package org.cloister.vault.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.cloister.vault.internal.disk.Writeback;
import org.cloister.vault.sweep.TappedFileSystem.Change;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritebackTest {
    private static final int MIB = 1 << 20;

    @TempDir
    Path tmp;

    @Test
    void onlyALargeFileIsSyncedEarly() throws IOException {
        AtomicInteger syncs = new AtomicInteger();
        Path file = tapped((change, _) -> syncs.addAndGet(change == Change.SYNC_FILE ? 1 : 0));
        try (Writeback small = new Writeback(file)) {
            small.wrote(8 * MIB);
        }
        assertThat(syncs).hasValue(0);

        try (Writeback large = new Writeback(file)) {
            large.wrote(64 * MIB);
        }
        assertThat(syncs).hasValue(1);
    }

    @Test
    void aSyncThatFailsInTheBackgroundReachesTheWriter() throws IOException {
        Writeback writeback = new Writeback(tapped((_, _) -> {
            throw new IOException("No space left on device");
        }));
        writeback.wrote(64 * MIB);

        assertThatIOException().isThrownBy(writeback::close).withMessageContaining("No space left");
    }

    private Path tapped(TappedFileSystem.Tap tap) throws IOException {
        Path file = Files.createFile(tmp.resolve("f"));
        return new TappedFileSystem(file.getFileSystem(), tap).getPath(file.toString());
    }
}
