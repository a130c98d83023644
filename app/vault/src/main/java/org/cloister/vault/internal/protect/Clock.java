package org.cloister.vault.internal.protect;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.ByteArrayDataOutput;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** A counter for each profile that has written. Two clocks of which neither covers the other show two writers at once. */
record Clock(Map<Long, Long> counts) {
    static final long NOBODY = 0;
    static final Clock ZERO = new Clock(Map.of());

    /** A profile keeps a file for each. */
    static final int MAX_WRITERS = 1024;

    /** The sum of so many such counts fits in a {@code long}. */
    static final long MAX_COUNT = 1L << 48;

    boolean isWithinLimits() {
        return counts.size() <= MAX_WRITERS
                && counts.values().stream().allMatch(count -> count >= 0 && count <= MAX_COUNT);
    }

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
        Clock clock = new Clock(ImmutableMap.copyOf(
                Codec.readList(in, MAX_WRITERS, each -> Map.entry(each.getLong(), each.getLong()))));
        checkArgument(clock.isWithinLimits());
        return clock;
    }
}
