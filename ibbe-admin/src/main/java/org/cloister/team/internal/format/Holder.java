package org.cloister.team.internal.format;

import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.scheme.Broadcast;
import org.cloister.crypto.internal.scheme.Schemes;
import org.cloister.team.internal.model.Holding;

/**
 * Someone who has been granted terms, and the way to their keys.
 *
 * @param header of a broadcast to this identity alone
 * @param recipient the public side of that broadcast's key, to which their keys are sealed
 * @param page the {@link KeyPage} with their newest keys
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Holder(Identity identity, Holding holding, byte[] header, PublicKeys recipient, Id page) {
    public static Holder read(byte[] record) throws CloisterException {
        Fields fields = Fields.of(Kind.HOLDER, record);
        return fields.end(new Holder(
                Identity.read(fields, 1),
                HoldingFields.read(fields, 2),
                fields.bytes(4, Broadcast.HEADER_BYTES),
                fields.publicKeys(5),
                fields.id(6)));
    }

    /** The key that their keys are sealed to, by the user key of one of their devices. */
    public Key open(Engine engine, Key deviceKey, Delivery delivery) throws CloisterException {
        Context context = delivery.device().userKeyContext(delivery.record().scope());
        Broadcast toOne = new Broadcast(header, new byte[0], new byte[0]);
        Optional<Key> key = Schemes.of(engine).openBroadcast(deviceKey, context, delivery.sealedUserKey(), toOne);
        if (key.isPresent() && engine.publicKeys(key.get()).equals(recipient)) {
            return key.get();
        }
        key.ifPresent(Key::close);
        throw Fields.malformed(Kind.HOLDER);
    }

    /** What their key for these terms is sealed under. */
    public Context keyContext(Id team, Id epoch, Terms terms) {
        return Context.of("attribute-key", team.bytes(), identity.bytes(), epoch.bytes(), terms.bytes());
    }
}
