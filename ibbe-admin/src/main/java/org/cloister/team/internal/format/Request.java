package org.cloister.team.internal.format;

import java.time.Instant;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.model.Address;

/** A device's wish to enrol. Anyone can leave one in any name: only its code, told out of band, says whose it is. */
public record Request(Instant time, Device device) {
    /** Empty unless the bytes are a request to this team, signed by the device that it names. */
    public static Optional<Request> read(Id team, byte[] bytes) {
        Optional<SignedRecord> record = Envelope.parse(bytes).flatMap(Envelope::verifySelfSigned);
        if (record.isEmpty() || !record.get().scope().equals(team)) {
            return Optional.empty();
        }
        try {
            Fields fields = record.get().fields(Kind.REQUEST);
            Request request = fields.end(new Request(fields.time(1), Device.read(fields, 2)));
            Address address = request.device.identity().address();
            fields.check(record.get().isSignedBy(request.device.keys().signingKey())
                    && Address.parse(address.text()).equals(address));
            return Optional.of(request);
        } catch (CloisterException e) {
            return Optional.empty();
        }
    }

    public SignedRecord sign(Id team, Engine engine, Key deviceKey) {
        return new Draft(Kind.REQUEST)
                .time(1, time)
                .bytes(2, device.identity().bytes())
                .bytes(3, device.keys().bytes())
                .sign(team, engine, deviceKey);
    }
}
