package org.cloister.vault.internal.keyring;

import java.time.Instant;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;

/** An owner key's last word: which key owns the vault after it. */
record Succession(SignedRecord record, Instant time, VaultKey from, VaultKey to) {
    /** Empty unless it is signed by the key that it retires. */
    static Optional<Succession> read(byte[] bytes) {
        Optional<SignedRecord> signed = Envelope.parse(bytes).flatMap(Envelope::verifySelfSigned);
        if (signed.isEmpty()) {
            return Optional.empty();
        }
        SignedRecord record = signed.get();
        try {
            Fields fields = record.fields(Kind.SUCCESSION);
            Instant time = fields.time(1);
            VaultKey from = new VaultKey(record.scope(), fields.publicKeys(2));
            VaultKey to = new VaultKey(record.scope(), fields.publicKeys(3));
            fields.check(record.isSignedBy(from.owner().signingKey()));
            return Optional.of(fields.end(new Succession(record, time, from, to)));
        } catch (CloisterException e) {
            return Optional.empty();
        }
    }

    static SignedRecord sign(VaultKey from, VaultKey to, Instant time, OwnerHolder owner) {
        return owner.sign(
                new Draft(Kind.SUCCESSION)
                        .time(1, time)
                        .bytes(2, from.owner().bytes())
                        .bytes(3, to.owner().bytes()),
                from);
    }
}
