package org.cloister.team.internal.format;

import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;

/** A group between two removals: the public side of its key, and the keys of the epochs before it, wrapped. */
public record GroupEpoch(SignedRecord record, Id group, PublicKeys keys, List<byte[]> parentKeys) {
    private static final int NONCE_BYTES = 32;

    public static GroupEpoch read(TeamKey team, byte[] bytes) throws CloisterException {
        return read(team.verify(Kind.GROUP_EPOCH, bytes));
    }

    /** An epoch whose id a verified record names. */
    public static GroupEpoch readVouched(byte[] bytes) throws CloisterException {
        return read(Envelope.parse(bytes)
                .orElseThrow(() -> Fields.malformed(Kind.GROUP_EPOCH))
                .vouchedFor());
    }

    private static GroupEpoch read(SignedRecord record) throws CloisterException {
        Fields fields = record.fields(Kind.GROUP_EPOCH);
        Id group = fields.id(1);
        fields.bytes(2, NONCE_BYTES); // Only the enclave has a use for it.
        PublicKeys keys = fields.publicKeys(3);
        List<byte[]> parentKeys = fields.all(4, tag -> fields.bytes(tag, Engine.WRAPPED_BYTES));
        fields.check(parentKeys.size() == record.parents().size());
        return fields.end(new GroupEpoch(record, group, keys, parentKeys));
    }

    public Id id() {
        return record.id();
    }

    /** The height of the log entry that started it. */
    public long height() {
        return record.height();
    }

    /** The key of one of this epoch's parents. */
    public Optional<Key> unwrapParent(Engine engine, Key groupKey, Id parent) {
        Context context = Context.of("earlier-group-key", record.scope().bytes(), group.bytes(), parent.bytes());
        return engine.unwrap(groupKey, context, parentKeys.get(record.parents().indexOf(parent)));
    }
}
