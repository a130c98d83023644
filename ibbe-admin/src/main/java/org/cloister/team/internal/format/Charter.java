package org.cloister.team.internal.format;

import java.time.Instant;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.model.AuditorKey;
import org.cloister.team.internal.model.Code;

/**
 * What is fixed for a team's whole life. Its hash is the team's id.
 *
 * @param engine where the charter says that the team was set up; only attestation could prove it
 * @param debug whether that was a debug enclave, which hides nothing
 */
public record Charter(
        SignedRecord record,
        Instant created,
        String name,
        AuditorKey auditorKey,
        boolean twoPerson,
        EngineKind engine,
        boolean debug,
        Id powers) {

    /** Reads a charter whose id the caller has checked against a code, a pin or an access list. */
    public static Charter read(byte[] bytes) throws CloisterException {
        SignedRecord record = Envelope.parse(bytes)
                .flatMap(Envelope::verifySelfSigned)
                .orElseThrow(() -> Fields.malformed(Kind.CHARTER));
        Fields fields = record.fields(Kind.CHARTER);
        Instant created = fields.time(1);
        String name = fields.text(2);
        AuditorKey auditorKey = new AuditorKey(fields.bytes(3, Envelope.SIGNER_BYTES));
        boolean twoPerson = fields.flag(4);
        int engine = fields.u8(5);
        EngineKind kind = Statement.engineNumbered(engine, fields);
        return fields.end(new Charter(record, created, name, auditorKey, twoPerson, kind, engine == 2, fields.id(6)));
    }

    public static Code codeOf(Id team) {
        return Code.of(Context.of("team-code", team.bytes()));
    }

    public Id team() {
        return record.id();
    }

    public boolean claimsProtection() {
        return engine == EngineKind.HARDWARE && !debug;
    }

    public TeamKey key() {
        return new TeamKey(team(), record.signer());
    }
}
