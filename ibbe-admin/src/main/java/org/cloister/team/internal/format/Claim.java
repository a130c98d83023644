package org.cloister.team.internal.format;

import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.model.Measurement;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.jspecify.annotations.Nullable;

/**
 * An enclave's word, under the team's key, that it holds the authority on the charter's terms.
 *
 * @param earlier the other builds that the authority came through
 * @param outdatedSeal whether the processor has been updated since it sealed the authority
 * @param handsOverTo the replication request to which it carries the root, if any
 */
public record Claim(
        Statement statement,
        List<Measurement> earlier,
        boolean outdatedSeal,
        @Nullable Id handsOverTo) {

    public static Claim read(Charter charter, byte[] record) throws CloisterException {
        Fields fields = charter.key().verify(Kind.CLAIM, record).fields(Kind.CLAIM);
        Statement statement = Statement.read(record, fields);
        fields.check(Arrays.equals(fields.bytes(5), charter.auditorKey().bytes()));
        fields.check(fields.flag(6) == charter.twoPerson());
        List<Measurement> earlier = fields.all(7, tag -> Measurement.of(fields.bytes(tag, Measurement.BYTES)));
        boolean outdatedSeal = fields.flag(8);
        Id request = null;
        if (fields.has(9)) {
            request = fields.id(9);
            fields.bytes(10, Engine.SEALED_BYTES);
        }
        return fields.end(new Claim(statement, earlier, outdatedSeal, request));
    }
}
