package org.cloister.team.internal.format;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;

/**
 * Someone as one log entry leaves them.
 *
 * @param deliveries for each enrolled device, the id of its delivery
 */
public record Person(Identity identity, Map<PublicKeys, Id> deliveries) {
    public static Person read(byte[] record) throws CloisterException {
        Fields fields = Fields.of(Kind.PERSON, record);
        Identity identity = Identity.read(fields, 1);
        Map<PublicKeys, Id> deliveries = new LinkedHashMap<>();
        while (fields.has(2)) {
            ByteBuffer device = ByteBuffer.wrap(fields.bytes(2, PublicKeys.BYTES + Id.BYTES));
            byte[] keys = new byte[PublicKeys.BYTES];
            device.get(keys);
            deliveries.put(new PublicKeys(keys), Id.read(device));
        }
        fields.all(3, fields::bytes); // Voided generations, for which only the enclave has a use.
        return fields.end(new Person(identity, deliveries));
    }

    public boolean owns(Device device) {
        return identity.equals(device.identity()) && deliveries.containsKey(device.keys());
    }
}
