package org.cloister.bench.internal.serve;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What all the clients of a load have met. Any thread may add to it. */
final class Tally {
    final LongAdder requests = new LongAdder();
    final LongAdder errors = new LongAdder();
    final LongAdder lostWrites = new LongAdder();
    /** Increments of the shared counter that the server acknowledged. */
    final LongAdder increments = new LongAdder();

    private final AtomicReference<@Nullable String> firstFault = new AtomicReference<>();

    void error(IOException error) {
        errors.increment();
        firstFault.compareAndSet(null, error.toString());
    }

    void lost(String path, long writes) {
        lostWrites.add(writes);
        firstFault.compareAndSet(null, path + " is not what was last written.");
    }

    Optional<String> firstFault() {
        return Optional.ofNullable(firstFault.get());
    }
}
