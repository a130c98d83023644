package org.cloister.team.internal.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OverlappedTest {
    private final List<byte[]> records =
            Stream.generate(() -> new byte[1]).limit(200).toList();
    private final Queue<byte[]> written = new ConcurrentLinkedQueue<>();

    @Test
    void writesEachOnce() throws IOException {
        Overlapped.forEach(records, written::add);
        assertThat(written).hasSize(200).matches(all -> written.containsAll(records));
    }

    @Test
    void aFailureReachesTheCallerOnceTheOthersHaveEnded() {
        IOException full = new IOException("No space left on device");
        assertThatIOException()
                .isThrownBy(() -> Overlapped.forEach(records, record -> {
                    if (record == records.get(3)) {
                        throw full;
                    }
                    written.add(record);
                }))
                .isSameAs(full);
        assertThat(written).hasSize(199);
    }
}
