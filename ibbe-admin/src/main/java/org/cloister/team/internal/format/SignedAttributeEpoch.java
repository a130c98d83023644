package org.cloister.team.internal.format;

import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;

/**
 * The team's word for an attribute epoch's public key. The record's parents are the epochs that it ended.
 *
 * @param isOpening whether the team's first grant started it, so that nothing has been withdrawn yet
 * @param registerHeads records of the register of machines, without which no monitor may use it or a later epoch
 */
public record SignedAttributeEpoch(
        SignedRecord record, AttributeEpoch epoch, boolean isOpening, List<Id> registerHeads) {
    private static final int NONCE_BYTES = 32;

    /** The signature does not show that the epoch is the newest, or that the log has it. */
    public static SignedAttributeEpoch read(TeamKey team, byte[] bytes) throws CloisterException {
        return read(team.verify(Kind.ATTRIBUTE_EPOCH, bytes));
    }

    /** An epoch whose id a verified record names. */
    public static SignedAttributeEpoch readVouched(byte[] bytes) throws CloisterException {
        return read(Envelope.parse(bytes)
                .orElseThrow(() -> Fields.malformed(Kind.ATTRIBUTE_EPOCH))
                .vouchedFor());
    }

    private static SignedAttributeEpoch read(SignedRecord record) throws CloisterException {
        Fields fields = record.fields(Kind.ATTRIBUTE_EPOCH);
        fields.bytes(1, NONCE_BYTES); // Only the enclave has a use for it.
        AttributeEpoch epoch = new AttributeEpoch(
                record.scope().bytes(), record.id().bytes(), fields.bytes(2, AttributeEpoch.PUBLIC_KEY_BYTES));
        return fields.end(new SignedAttributeEpoch(record, epoch, fields.flag(3), fields.all(4, fields::id)));
    }

    public Id id() {
        return record.id();
    }
}
