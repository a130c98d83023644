package org.cloister.crypto.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.record.Id;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackTest {
    @TempDir
    Path folder;

    @Test
    void findsEachRecordAndNoOther() throws IOException {
        Map<Id, byte[]> records = records(500);
        Pack pack = Pack.open(PackDraft.archive(List.of(), records).writeTo(folder));

        for (Map.Entry<Id, byte[]> record : records.entrySet()) {
            assertThat(pack.read(record.getKey())).isEqualTo(record.getValue());
        }
        assertThat(pack.find(Id.random())).isEmpty();
        assertThat(pack.records()).containsOnlyKeys(records.keySet());
    }

    @Test
    void everyShortFileIsLagAndEveryChangedByteIsRefused() throws IOException {
        Path file = PackDraft.archive(List.of(), records(3)).writeTo(folder);
        Id id = Pack.open(file).id();
        byte[] whole = Files.readAllBytes(file);

        for (int at = 0; at < whole.length; at++) {
            Files.write(file, Arrays.copyOf(whole, at));
            assertThat(refusalOf(file, id)).isEqualTo(Reason.SYNCING);
            byte[] changed = whole.clone();
            changed[at] ^= (byte) 0x80;
            Files.write(file, changed);
            // A cover that claims to be longer than its file looks half downloaded.
            assertThat(refusalOf(file, id)).as("byte %d", at).isIn(Reason.DAMAGED, at < 10 ? Reason.SYNCING : null);
        }
    }

    @Test
    void aCoverThatNamesATipWhichIsNotThereIsDamage() throws IOException {
        Cover cover = new Cover(true, 0, 0, List.of(Id.random()), List.of(), 0, Id.hash(new byte[0]), List.of(0));
        Path file = Files.write(folder.resolve("forged.pack"), cover.bytes());

        assertThat(refusalOf(file, Id.hash(cover.bytes()))).isEqualTo(Reason.DAMAGED);
    }

    @Test
    void aFolderThatFailsToSyncIsReportedUnlessNoneCan() {
        assertThat(Unsupported.explains(new IOException("Input/output error"))).isFalse();
        assertThat(Unsupported.explains(new IOException("No space left on device")))
                .isFalse();
        assertThat(Unsupported.explains(new IOException("Invalid argument"))).isTrue();
    }

    private static Reason refusalOf(Path file, Id id) {
        return catchThrowableOfType(
                        CloisterException.class, () -> Pack.open(file, id).records())
                .reason();
    }

    private static Map<Id, byte[]> records(int count) {
        Random random = new Random(1);
        Map<Id, byte[]> records = new HashMap<>();
        while (records.size() < count) {
            byte[] record = new byte[8 + random.nextInt(30)];
            random.nextBytes(record);
            records.put(Id.hash(record), record);
        }
        return records;
    }
}
