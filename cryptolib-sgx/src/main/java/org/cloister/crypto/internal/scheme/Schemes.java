package org.cloister.crypto.internal.scheme;

import java.util.Optional;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.model.Terms;

/** The side of every {@link Engine} that teams use: broadcast and attribute-based encryption, and their authority. */
public interface Schemes extends Engine {
    static Schemes of(Engine engine) {
        return (Schemes) engine;
    }

    /** The administrator's side, which the {@code jvm} engine lacks. */
    Optional<Authority> authority();

    /**
     * Unseals a user key and decrypts a broadcast with it, so that the user key never leaves the engine.
     *
     * @return the broadcast key; empty if the user key does not unseal or a point is invalid. Someone outside the set
     *     gets a key that opens nothing.
     */
    Optional<Key> openBroadcast(Key device, Context userKeyContext, byte[] sealedUserKey, Broadcast broadcast);

    /**
     * Seals a key to a policy, or to attributes. It opens under the same epoch, terms and context alone, and gives all
     * who open it the same key. It does not say who sealed it.
     *
     * @throws IllegalArgumentException if the epoch's public key is not valid
     */
    byte[] sealToTerms(AttributeEpoch epoch, Terms terms, Context context, Key key);

    /**
     * Unseals a user's key and opens with it what {@link #sealToTerms} made, so that the user's key never leaves the
     * engine.
     *
     * @return empty too if the policy is not met, which {@link Policy#unmetBy} can tell beforehand
     */
    Optional<Key> unsealWithTerms(
            AttributeKey userKey, AttributeEpoch epoch, Terms terms, Context context, byte[] sealed);
}
