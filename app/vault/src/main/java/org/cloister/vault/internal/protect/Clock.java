package org.cloister.vault.internal.protect;

import com.google.common.io.ByteArrayDataOutput;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** A counter for each profile that has written. Two clocks of which neither covers the other show two writers at once. */
record Clock(Map<Long, Long> counts) {
    static final long NOBODY = 0;
    static final Clock ZERO = new Clock(Map.of());

    long of(long writer) {
        return counts.getOrDefault(writer, 0L);
    }

    long total() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    boolean covers(Clock other) {
        return other.counts.entrySet().stream().allMatch(count -> of(count.getKey()) >= count.getValue());
    }

    Clock join(Clock other) {
        Map<Long, Long> highest = new HashMap<>(counts);
        other.counts.forEach((writer, count) -> highest.merge(writer, count, Math::max));
        return new Clock(Map.copyOf(highest));
    }

    Clock only(long writer) {
        return new Clock(Map.of(writer, of(writer)));
    }

    void write(ByteArrayDataOutput out) {
        Codec.writeList(
                out,
                counts.entrySet(),
                count -> ByteBuffer.allocate(2 * Long.BYTES)
                        .putLong(count.getKey())
                        .putLong(count.getValue())
                        .array());
    }

    static Clock read(ByteBuffer in) {
        return Codec.readList(in, each -> new Clock(Map.of(each.getLong(), each.getLong()))).stream()
                .reduce(ZERO, Clock::join);
    }
}
