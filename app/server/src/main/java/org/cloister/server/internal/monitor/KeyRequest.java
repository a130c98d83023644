package org.cloister.server.internal.monitor;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.model.machine.AttestationKey;
import org.cloister.team.internal.model.machine.TpmQuote;
import org.jspecify.annotations.Nullable;

/** A node's answer to a {@link Challenge}. */
record KeyRequest(TpmQuote quote, AttestationKey key, Wish wish) {
    /**
     * All that the quote binds, so that whoever relays it can change nothing.
     *
     * @param recipient the node's keys for this request alone
     * @param epoch null for the present attribute epoch
     */
    record Wish(Id nonce, PublicKeys recipient, @Nullable Id epoch) {
        byte[] qualifyingData(Id team) {
            byte[] wanted = epoch == null ? new byte[0] : epoch.bytes();
            return Id.hash(Context.of("node-quote", team.bytes(), nonce.bytes(), recipient.bytes(), wanted))
                    .bytes();
        }

        /** What the answer is sealed under. */
        Context context(Id team) {
            return Context.of("node-key", qualifyingData(team));
        }
    }

    static KeyRequest read(byte[] message) throws CloisterException {
        Fields in = Fields.of(Kind.KEY_REQUEST, message);
        return in.end(new KeyRequest(
                QuoteFields.read(Kind.KEY_REQUEST, in),
                AttestationKey.parse(in.bytes(4)),
                new Wish(in.id(5), in.publicKeys(6), in.has(7) ? in.id(7) : null)));
    }

    byte[] bytes() {
        return QuoteFields.start(Kind.KEY_REQUEST, quote)
                .bytes(4, key.bytes())
                .id(5, wish.nonce())
                .bytes(6, wish.recipient().bytes())
                .id(7, wish.epoch())
                .unsigned();
    }
}
