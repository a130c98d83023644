package org.cloister.crypto.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.cloister.crypto.Forgeries;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordFolderTest {
    private final byte[] record = new Draft(Kind.ROSTER).text(1, "some content").unsigned();
    private final Id id = Id.hash(record);

    @TempDir
    Path path;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "list-%s (Ada's conflicted copy 2026-01-02).rec",
                "list-%s-HOST-2.rec",
                "list-%s (1).rec",
                "list-%s (conflicted copy 2026-01-02 101112).rec",
                "list-%s.sync-conflict-20260102-101112-ABCDEFG.rec",
                "list-%s 2.rec"
            })
    void conflictCopyStandsInForADamagedOriginal(String name) throws IOException {
        put("list-%s.rec", Forgeries.flipped(record, 20));
        put(name, record);

        assertThat(folder().list()).containsOnlyKeys(id);
        assertThat(folder().read(id)).isEqualTo(record);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {".syncthing.list-%s.rec.tmp", "list-%s.rec.tmp", "epoch-%s.rec", "._list-%s.rec", "list.rec"})
    void litterIsSkipped(String name) throws IOException {
        put(name, record);

        assertThat(folder().list()).isEmpty();
    }

    @Test
    void whatIsMissingOrCutShortIsStillSyncing() throws IOException {
        assertRefused(SYNCING, () -> folder().read(id));
        put(".list-%s.rec.icloud", "a property list, which stands for the file".getBytes());
        assertThat(folder().list()).containsOnlyKeys(id);
        assertRefused(SYNCING, () -> folder().read(id));
        for (int length = 0; length < record.length; length++) {
            put("list-%s.rec", Arrays.copyOf(record, length));
            assertRefused(SYNCING, () -> folder().read(id));
        }
    }

    @Test
    void everyChangedByteIsDamage() throws IOException {
        for (int at = 0; at < record.length; at++) {
            Path file = put("list-%s.rec", Forgeries.flipped(record, at));
            assertRefused(DAMAGED, () -> folder().read(id)).contains(file.toString());
        }
    }

    @Test
    void linkIsNotFollowed() throws IOException {
        Files.createSymbolicLink(path.resolve("list-" + id + ".rec"), put("elsewhere", record));

        assertRefused(SYNCING, () -> folder().read(id));
    }

    @Test
    void watchSeesEveryArrivalAtOnce() throws IOException {
        for (int i = 0; i < 50; i++) {
            FolderWatch watch = new FolderWatch(path);
            assertThat(watch.hasChanged()).isFalse();
            put("file" + i, record);
            assertThat(watch.hasChanged()).isTrue();
            assertThat(watch.hasChanged()).isTrue();
        }
    }

    private RecordFolder folder() {
        return new RecordFolder(path, "list-");
    }

    private Path put(String name, byte[] content) throws IOException {
        return Files.write(path.resolve(name.replace("%s", id.toString())), content);
    }
}
