package org.cloister.team.internal.format;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.model.Measurement;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Which enclave sealed something, and so is the only one that opens it (R3).
 *
 * @param measurement null on {@code software}
 */
public record Sealer(EngineKind engine, @Nullable Measurement measurement) {
    public static Sealer of(byte[] sealed) throws CloisterException {
        Fields fields = Fields.of(Kind.SEALED_AUTHORITY, sealed);
        fields.id(1);
        fields.bytes(2);
        fields.bytes(3);
        if (!fields.has(4)) {
            return fields.end(new Sealer(EngineKind.SOFTWARE, null));
        }
        EngineKind engine = Statement.engineNumbered(fields.u8(4), fields);
        fields.check(engine != EngineKind.SOFTWARE);
        return fields.end(new Sealer(engine, Measurement.of(fields.bytes(5, Measurement.BYTES))));
    }
}
