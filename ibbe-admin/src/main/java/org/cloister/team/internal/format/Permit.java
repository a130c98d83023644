package org.cloister.team.internal.format;

import java.time.Instant;
import java.util.Collection;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.Measurement;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;

/**
 * The auditor's leave to copy the authority to one request. Both enclaves check it.
 *
 * @param approval of the change that logs the replication
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Permit(byte[] bytes, Instant time, ReplicationRequest request, byte[] approval) {
    /** The senders are the builds that the authority may come from. */
    public static byte[] sign(
            Id team,
            Instant time,
            ReplicationRequest request,
            Collection<Measurement> senders,
            Engine engine,
            Key auditorKey) {
        SignedRecord approval = new Draft(Kind.APPROVAL)
                .time(1, time)
                .bytes(2, request.change().bytes())
                .sign(team, engine, auditorKey);
        return new Draft(Kind.PERMIT)
                .time(1, time)
                .bytes(2, request.statement().bytes())
                .all(3, senders.stream().map(Measurement::bytes).toList())
                .bytes(4, approval.bytes())
                .sign(team, engine, auditorKey)
                .bytes();
    }

    public static Permit read(Charter charter, byte[] record) throws CloisterException {
        Fields fields = Envelope.require(
                        Kind.PERMIT,
                        record,
                        charter.team(),
                        charter.auditorKey().bytes())
                .fields(Kind.PERMIT);
        Instant time = fields.time(1);
        ReplicationRequest request = ReplicationRequest.read(charter.team(), fields.bytes(2));
        fields.all(3, fields::bytes);
        return fields.end(new Permit(record, time, request, fields.bytes(4)));
    }
}
