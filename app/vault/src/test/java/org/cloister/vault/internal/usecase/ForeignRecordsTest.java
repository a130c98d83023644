package org.cloister.vault.internal.usecase;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Forgeries;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two teams and vaults that are alike in every name, and storage that gives one the other's files (R5). */
class ForeignRecordsTest {
    @AutoClose
    private Story ours;

    @AutoClose
    private Story theirs;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        ours = new Story(root.resolve("ours"));
        theirs = new Story(root.resolve("theirs"));
        ours.ada.write("/plan", "ours");
        theirs.ada.write("/plan", "theirs");
    }

    @Test
    void besideTheRightOnesTheyChangeNothing() throws IOException {
        Trees.copyMissing(theirs.team, ours.team);
        Trees.copyMissing(theirs.vault, ours.vault);

        ours.ben.write("/reply", "secret");

        assertThat(ours.ada.read("/plan") + ours.ada.read("/reply")).isEqualTo("ourssecret");
        Trees.copyMissing(ours.vault.resolve("keyring"), theirs.vault.resolve("keyring"));
        Files.copy(stored(ours, "/reply"), stored(theirs, "/plan"), REPLACE_EXISTING);
        assertThat(refusalOf(() -> theirs.ada.read("/plan"))).isNotNull();
        ours.unshare("finance");
        assertRefused(NO_ACCESS, () -> ours.ben.read("/plan"));
    }

    @Test
    void inThePlaceOfARecordEachIsDamageAndSoIsAChangedByte() throws IOException {
        List<Path> records = new ArrayList<>(Story.filesIn(ours.team.resolve("log")));
        records.addAll(ours.keyring(""));
        records.addAll(Story.filesIn(ours.team.resolve("objects")));
        List<Path> foreign = new ArrayList<>(Story.filesIn(theirs.team));
        foreign.addAll(theirs.keyring(""));
        int refused = 0;

        for (Path record : records) {
            byte[] right = Files.readAllBytes(record);
            for (byte[] wrong : List.of(alike(right, foreign), Forgeries.flipped(right, right.length / 2))) {
                Files.write(record, wrong);
                CloisterException refusal = refusalOf(this::openWithNoKeptKey);
                if (refusal != null) {
                    assertThat(refusal.reason()).as("%s: %s", record, refusal).isEqualTo(DAMAGED);
                    refused++;
                }
            }
            Files.write(record, right);
        }
        // The log, two lists, an epoch, and the seven objects on the way to a group's key.
        assertThat(refused).isGreaterThanOrEqualTo(2 * (4 + 2 + 1 + 7));
    }

    private void openWithNoKeptKey() throws IOException {
        Disk.deleteTree(ours.ada.workspace.teams().select(null).known().home().resolve("groups"));
        try (OpenVault open = ours.ada.open(Intent.WRITE)) {
            assertThat(Files.readString(open.fileSystem().getPath("/plan"))).isEqualTo("ours");
        }
    }

    private static byte[] alike(byte[] record, List<Path> others) throws IOException {
        for (Path other : others) {
            byte[] bytes = Files.readAllBytes(other);
            if (bytes[Forgeries.KIND_AT] == record[Forgeries.KIND_AT] && !Arrays.equals(bytes, record)) {
                return bytes;
            }
        }
        throw new AssertionError("the other team has no record of that kind");
    }

    private static Path stored(Story story, String path) throws IOException {
        try (OpenVault open = story.ada.open(Intent.READ)) {
            VaultFileSystem files = (VaultFileSystem) open.fileSystem();
            return files.entry(files.getPath(path)).attributes().fileKey();
        }
    }

    private static @Nullable CloisterException refusalOf(Story.Step step) throws IOException {
        try {
            step.run();
            return null;
        } catch (CloisterException e) {
            return e;
        }
    }
}
