package org.cloister.crypto.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Preamble;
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
            assertThat(pack.find(record.getKey())).contains(record.getValue());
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
    void aPackYieldsNoMoreBytesThanItHas() throws IOException {
        byte[] shared = new byte[1000];
        new Random(1).nextBytes(shared);
        int rows = 10;
        ByteBuffer body = ByteBuffer.allocate(rows * Pack.ROW_BYTES + shared.length);
        List<Id> overlapping = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            overlapping.add(Id.hash(Arrays.copyOfRange(shared, row, shared.length)));
            body.put(overlapping.getLast().bytes())
                    .putInt(rows * Pack.ROW_BYTES + row)
                    .putInt(shared.length - row);
        }
        byte[] bytes = body.put(shared).array();
        Path file = folder.resolve("forged.pack");

        for (List<Id> tips : List.of(overlapping, Collections.nCopies(rows, overlapping.getFirst()))) {
            byte[] cover = new Cover(true, 0, 0, tips, List.of(), bytes.length, Id.hash(bytes), List.of(rows)).bytes();
            Files.write(Files.write(file, cover), bytes, StandardOpenOption.APPEND);

            assertRefused(Reason.DAMAGED, () -> Pack.open(file).records());
            assertRefused(Reason.DAMAGED, () -> Pack.open(file).tips());
        }
    }

    @Test
    void aPackThatIsLargerThanAnyWriterMakesIsNotRead() throws IOException {
        byte[] cover = new Cover(true, 0, 0, List.of(), List.of(), Integer.MAX_VALUE, Id.random(), List.of(0)).bytes();

        assertThat(refusalOf(Files.write(folder.resolve("forged.pack"), cover), Id.hash(cover)))
                .isEqualTo(Reason.DAMAGED);
    }

    @Test
    void aLongHistoryIsCutIntoArchivesThatCanBeRead() throws IOException {
        Map<Id, byte[]> records = new HashMap<>();
        for (byte fill = 0; fill < 9; fill++) {
            byte[] record = new byte[Preamble.MAX_LENGTH];
            Arrays.fill(record, fill);
            records.put(Id.hash(record), record);
        }

        List<Id> archived = new ArrayList<>();
        for (Path file : PackDraft.writeArchives(List.of(), records, folder)) {
            archived.addAll(Pack.open(file, Pack.open(file).id()).records().keySet());
        }

        assertThat(archived).containsExactlyInAnyOrderElementsOf(records.keySet());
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
