package org.cloister.vault.internal.protect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.cloister.crypto.internal.record.Id;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What storage can plant in a ledger, and what a past member can write there. */
class LedgerLimitsTest {
    private static final Id ID = Id.hash(new byte[0]);
    private static final Name NAME = new Name("", "a");

    @TempDir
    Path folder;

    @Test
    void aClockHasFewWritersAndCountsThatAnAnchorCanKeep() {
        assertThat(reread(clockOf(Clock.MAX_WRITERS, Clock.MAX_COUNT))).isPresent();
        assertThat(reread(clockOf(Clock.MAX_WRITERS + 1, 1))).isEmpty();
        assertThat(reread(clockOf(1, Clock.MAX_COUNT + 1))).isEmpty();
        assertThat(reread(clockOf(1, -1))).isEmpty();
    }

    @Test
    void noRootIsWrittenThatCouldNotBeRead() throws IOException {
        Ledger ledger = new Ledger(new Site(folder, ID, ID, folder.resolve("anchors")), new byte[64], false);
        ledger.roots().write(1, new Root(clockOf(Clock.MAX_WRITERS, 0), 0, MultisetHash.EMPTY, Map.of()));
        assertThatThrownBy(() -> new Scribe(ledger).commit(Map.of())).hasMessageContaining("no room");
        assertThat(ledger.obstacle()).isEmpty();
    }

    @Test
    void aLineIsReadOnlyAsItWouldBeWritten() {
        byte[] sound = lineOf(List.of(Version.ABSENT));
        int textAt = 2 * Short.BYTES;
        int mergedAt = sound.length - 2 * Long.BYTES - 1;
        assertThat(Codec.decode(sound, Line::read)).isPresent();
        assertThat(List.of(
                        ByteBuffer.wrap(sound.clone()).put(textAt, (byte) 0xff).array(),
                        ByteBuffer.wrap(sound.clone()).put(mergedAt, (byte) 2).array(),
                        lineOf(List.of()),
                        lineOf(Collections.nCopies(4097, Version.ABSENT)),
                        lineOf(List.of(new Version.File(ID, -1, MultisetHash.EMPTY))),
                        lineOf(List.of(new Version.File(ID, 1 << 30, new MultisetHash(ID, 1))))))
                .allSatisfy(line -> assertThat(Codec.decode(line, Line::read)).isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"2049, 0", "3, 12000000"})
    void plantedRootsAreRefusedBeforeTheyFillTheHeap(int count, int bytes) throws IOException {
        for (int number = 0; number < count; number++) {
            try (RandomAccessFile file =
                    new RandomAccessFile(folder.resolve("root-" + number).toFile(), "rw")) {
                file.setLength(bytes);
            }
        }
        Roots roots = new Roots(folder, new Secrets(new byte[64], ID));
        assertThatThrownBy(roots::refresh).hasMessageContaining("more than 2048 roots, or more than 32 MiB");
        Files.delete(folder.resolve("root-0"));
        assertThat(roots.refresh()).isTrue();
    }

    private static Clock clockOf(int writers, long count) {
        return new Clock(
                LongStream.rangeClosed(1, writers).boxed().collect(Collectors.toMap(writer -> writer, _ -> count)));
    }

    private static Optional<Clock> reread(Clock clock) {
        return Codec.decode(Codec.encode(clock::write), Clock::read);
    }

    private static byte[] lineOf(List<Version> versions) {
        return new Line(NAME, versions, false, 1, 1).bytes();
    }
}
