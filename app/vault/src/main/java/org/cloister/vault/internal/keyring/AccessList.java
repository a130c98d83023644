package org.cloister.vault.internal.keyring;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;

/** The owner's word on who may read a vault, and on the settings that {@code vault.cryptomator} cannot be trusted for. */
public record AccessList(SignedRecord record, Instant time, VaultKey vault, Settings settings, List<Grant> grants) {
    static final int MAX_GRANTS = 256;

    /** What every list carries over from the one before. */
    public record Settings(Id nameKeyCommitment, int shorteningThreshold, boolean allowsLegacyFiles) {}

    /** Checks that the record is by the owner that it names, of the vault whose id that owner gives. */
    static AccessList read(SignedRecord record) throws CloisterException {
        Fields fields = record.fields(Kind.ACCESS_LIST);
        Instant time = fields.time(1);
        VaultKey vault = VaultKey.of(fields.publicKeys(2));
        fields.check(record.scope().equals(vault.id())
                && record.isSignedBy(vault.owner().signingKey()));
        Settings settings = new Settings(fields.id(3), fields.u32(4), fields.flag(5));
        List<byte[]> grants = fields.all(6, fields::bytes);
        fields.check(grants.size() <= MAX_GRANTS);
        List<Grant> read = new ArrayList<>();
        for (byte[] grant : grants) {
            read.add(Grant.read(vault, grant));
        }
        return fields.end(new AccessList(record, time, vault, settings, List.copyOf(read)));
    }

    /** Reads a list of whichever vault. Empty if it is forged. */
    static Optional<AccessList> readAny(byte[] bytes) throws CloisterException {
        Optional<SignedRecord> record = Envelope.parse(bytes).flatMap(Envelope::verifySelfSigned);
        try {
            return record.isEmpty() ? Optional.empty() : Optional.of(read(record.get()));
        } catch (CloisterException e) {
            if (e.reason() == CloisterException.Reason.UNSUPPORTED) {
                throw e;
            }
            return Optional.empty();
        }
    }

    static AccessList sign(
            List<SignedRecord> parents, Instant time, Settings settings, List<Grant> grants, Engine engine, Key owner)
            throws CloisterException {
        if (grants.size() > MAX_GRANTS) {
            throw CloisterException.invalidInput(
                    "A vault can be shared with at most " + MAX_GRANTS + " groups. Unshare one first.");
        }
        VaultKey vault = VaultKey.of(engine.publicKeys(owner));
        return read(new Draft(Kind.ACCESS_LIST)
                .after(parents)
                .time(1, time)
                .bytes(2, vault.owner().bytes())
                .id(3, settings.nameKeyCommitment())
                .u32(4, settings.shorteningThreshold())
                .flag(5, settings.allowsLegacyFiles())
                .all(6, grants.stream().map(grant -> grant.record().bytes()).toList())
                .sign(vault.id(), engine, owner));
    }

    public Id id() {
        return record.id();
    }
}
