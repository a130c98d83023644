package org.cloister.crypto.internal.storage;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;

/**
 * Bounds what forged links can make one reading of a chain hold. A reader keeps links unchecked until it has them all,
 * since then only the heads need their signatures checked. Once those take much room, each further one must verify at once.
 */
public final class Sieve {
    private static final int MAX_UNCHECKED_BYTES = 8 << 20;

    /** About what an envelope takes besides its record. */
    private static final int OVERHEAD_BYTES = 256;

    private final Chain.Rules rules;
    private final Map<Id, Envelope> passed = new HashMap<>();
    private long bytes;

    public Sieve(Chain.Rules rules) {
        this.rules = rules;
    }

    /** Empty if the link is not worth holding. Copies of one link, of which packs can have any number, become one. */
    public Optional<Envelope> pass(Envelope link) {
        if (!passed.containsKey(link.id())) {
            bytes += link.size() + OVERHEAD_BYTES;
            if (bytes <= MAX_UNCHECKED_BYTES
                    || link.verify(rules.scope(), rules.signer()).isPresent()) {
                passed.put(link.id(), link);
            }
        }
        return Optional.ofNullable(passed.get(link.id()));
    }
}
