package org.cloister.server.internal.monitor;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.LongSupplier;
import org.cloister.crypto.internal.record.Id;

/** The challenges that await a quote. Past the limit the oldest goes, so a flood cannot shut nodes out for long. */
final class Nonces {
    static final int MAX_OUTSTANDING = 65_536;
    static final Duration LIFETIME = Duration.ofMinutes(1);

    private final SequencedMap<Id, Long> issuedAt = new LinkedHashMap<>();
    private final LongSupplier nanoTime;

    Nonces(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    synchronized Id issue() {
        if (issuedAt.size() == MAX_OUTSTANDING) {
            issuedAt.pollFirstEntry();
        }
        Id nonce = Id.random();
        issuedAt.put(nonce, nanoTime.getAsLong());
        return nonce;
    }

    /** Whether the nonce was still good. It never is again. */
    synchronized boolean spend(Id nonce) {
        Long time = issuedAt.remove(nonce);
        return time != null && nanoTime.getAsLong() - time <= LIFETIME.toNanos();
    }
}
