package org.cloister.team.internal.format;

import java.time.Instant;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;

/** The auditor's word that a claim's enclave is the expected build. It holds the evidence, for members to check too. */
public record Certificate(SignedRecord record, Instant time, Evidence evidence, Claim claim) {
    public static byte[] sign(Id team, Instant time, Evidence evidence, Engine engine, Key auditorKey) {
        return new Draft(Kind.CERTIFICATE)
                .time(1, time)
                .bytes(2, evidence.bytes())
                .sign(team, engine, auditorKey)
                .bytes();
    }

    public static Certificate read(Charter charter, byte[] bytes) throws CloisterException {
        SignedRecord record = Envelope.require(
                Kind.CERTIFICATE, bytes, charter.team(), charter.auditorKey().bytes());
        Fields fields = record.fields(Kind.CERTIFICATE);
        Instant time = fields.time(1);
        Evidence evidence = Evidence.read(fields.bytes(2));
        return fields.end(new Certificate(record, time, evidence, Claim.read(charter, evidence.statement())));
    }
}
