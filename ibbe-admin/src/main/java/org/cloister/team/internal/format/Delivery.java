package org.cloister.team.internal.format;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;

/** A user key on its way to one device. Signed by the team, it also proves to anyone that the device was enrolled. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Delivery(SignedRecord record, Device device, byte[] sealedUserKey) {
    public static Delivery read(TeamKey team, byte[] bytes) throws CloisterException {
        SignedRecord record = team.verify(Kind.DELIVERY, bytes);
        Fields fields = record.fields(Kind.DELIVERY);
        return fields.end(new Delivery(record, Device.read(fields, 1), fields.bytes(3)));
    }
}
