package org.cloister.team.internal.format;

import java.time.Instant;
import java.util.Arrays;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.model.Measurement;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;

/** What a claim and a replication request both say of the enclave that made them. Only a quote can prove it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Statement(
        byte[] bytes, Instant time, String administrator, EngineKind engine, boolean debug, Measurement measurement) {
    private static final int REPORT_DATA_BYTES = 64;

    static Statement read(byte[] record, Fields fields) throws CloisterException {
        Instant time = fields.time(1);
        String administrator = fields.text(2);
        int engine = fields.u8(3);
        Measurement measurement = Measurement.of(fields.bytes(4, Measurement.BYTES));
        return new Statement(record, time, administrator, engineNumbered(engine, fields), engine == 2, measurement);
    }

    /** Debug hardware has a number of its own, 2. */
    static EngineKind engineNumbered(int number, Fields source) throws CloisterException {
        source.check(number >= 1 && number <= 4);
        return number <= 2 ? EngineKind.HARDWARE : number == 3 ? EngineKind.SIMULATION : EngineKind.SOFTWARE;
    }

    public Id id() {
        return Id.hash(bytes);
    }

    public boolean claimsProtection() {
        return engine == EngineKind.HARDWARE && !debug;
    }

    /** What a report on this statement holds. */
    public byte[] reportData() {
        return Arrays.copyOf(Id.hash(Context.of("report", bytes)).bytes(), REPORT_DATA_BYTES);
    }
}
