package org.cloister.team.internal.format;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.jspecify.annotations.Nullable;

/**
 * A claim or a replication request, with all that it takes to check it. Nobody vouches for this wrapping.
 *
 * @param proof a quote, a simulated report, or nothing
 * @param collateral for the quote, if its maker could get it; otherwise empty
 * @param accepts the replication request by which the claim's enclave has just got the authority, if any
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Evidence(
        byte[] statement,
        byte[] proof,
        byte[] collateral,
        @Nullable Id accepts) {

    public static Evidence read(byte[] record) throws CloisterException {
        Fields fields = Fields.of(Kind.EVIDENCE, record);
        return fields.end(
                new Evidence(fields.bytes(1), fields.bytes(2), fields.bytes(3), fields.has(4) ? fields.id(4) : null));
    }

    public Evidence withCollateral(byte[] other) {
        return new Evidence(statement, proof, other, accepts);
    }

    public byte[] bytes() {
        return new Draft(Kind.EVIDENCE)
                .bytes(1, statement)
                .bytes(2, proof)
                .bytes(3, collateral)
                .id(4, accepts)
                .unsigned();
    }
}
