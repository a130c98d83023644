package org.cloister.crypto.internal.model;

import java.util.Optional;
import org.cloister.crypto.internal.policy.Encoding;

/**
 * What data is sealed to, or a user's key is issued for. Data sealed to a policy opens with a key for attributes that
 * meet it, and data sealed to attributes opens with a key for a policy that they meet. {@code docs/policies.md} gives
 * the language. Terms are immutable, and equal when their bytes are.
 */
public sealed interface Terms permits Policy, Attributes {
    /**
     * Reads what {@link #bytes} wrote, and refuses exactly what the enclave does.
     *
     * @return empty if the bytes are not canonical, or pass a limit
     */
    static Optional<Terms> decode(byte[] bytes) {
        return Encoding.readPolicy(bytes)
                .<Terms>map(Policy::new)
                .or(() -> Encoding.readAttributes(bytes).map(Attributes::new));
    }

    /** The canonical binary form. */
    byte[] bytes();

    /** The canonical text, which parses to the same terms. */
    @Override
    String toString();
}
