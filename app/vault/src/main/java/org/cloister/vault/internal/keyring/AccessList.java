package org.cloister.vault.internal.keyring;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;

/** The owner's word on who may read a vault, and on the settings that {@code vault.cryptomator} cannot be trusted for. */
public record AccessList(
        SignedRecord record, Instant time, VaultKey vault, Settings settings, List<Grant> grants, Phase phase) {
    static final int MAX_GRANTS = 256;

    /** So many keys, each sealed to the largest policy, fit in one epoch's record. */
    static final int MAX_POLICIES = 16;

    /** What each list of one owner key carries over from the one before. Only a protected vault has an era. */
    public record Settings(
            Id nameKeyCommitment, int shorteningThreshold, boolean allowsLegacyFiles, Optional<Era> era) {
        Settings in(Optional<Era> another) {
            return new Settings(nameKeyCommitment, shorteningThreshold, allowsLegacyFiles, another);
        }
    }

    /** Whether the vault takes writes under this owner key. */
    public enum Phase {
        OPEN,
        /** Everything is being copied to new keys. */
        FROZEN,
        /** The vault has become a {@code v1} vault. */
        ENDED
    }

    /** Checks that the record is by the owner that it names. Whether that is an owner of its vault is for a {@link Lineage}. */
    static AccessList read(SignedRecord record) throws CloisterException {
        Fields fields = record.fields(Kind.ACCESS_LIST);
        Instant time = fields.time(1);
        VaultKey vault = new VaultKey(record.scope(), fields.publicKeys(2));
        fields.check(record.isSignedBy(vault.owner().signingKey()));
        Settings settings = new Settings(fields.id(3), fields.u32(4), fields.flag(5), Optional.empty());
        List<byte[]> grants = fields.all(6, fields::bytes);
        fields.check(grants.size() <= MAX_GRANTS);
        List<Grant> read = new ArrayList<>();
        for (byte[] grant : grants) {
            read.add(Grant.read(vault, grant));
        }
        fields.check(fits(read));
        Phase phase = fields.flag(7) ? Phase.FROZEN : fields.flag(8) ? Phase.ENDED : Phase.OPEN;
        Optional<Era> era = fields.has(9) ? Optional.of(new Era(fields.id(9), fields.u32(10))) : Optional.empty();
        return fields.end(new AccessList(record, time, vault, settings.in(era), List.copyOf(read), phase));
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
            VaultKey vault,
            List<AccessList> parents,
            Instant time,
            Settings settings,
            List<Grant> grants,
            Phase phase,
            OwnerHolder owner)
            throws CloisterException {
        if (!fits(grants)) {
            throw CloisterException.invalidInput("A vault can be shared with at most " + MAX_GRANTS
                    + " groups and policies, of which " + MAX_POLICIES + " may be policies. Unshare one first.");
        }
        Draft draft = new Draft(Kind.ACCESS_LIST)
                .after(parents.stream().map(AccessList::record).toList())
                .time(1, time)
                .bytes(2, vault.owner().bytes())
                .id(3, settings.nameKeyCommitment())
                .u32(4, settings.shorteningThreshold())
                .flag(5, settings.allowsLegacyFiles())
                .all(6, grants.stream().map(grant -> grant.record().bytes()).toList())
                .flag(7, phase == Phase.FROZEN)
                .flag(8, phase == Phase.ENDED);
        settings.era().ifPresent(era -> draft.id(9, era.id()).u32(10, era.number()));
        return read(owner.sign(draft, vault));
    }

    static boolean fits(List<Grant> grants) {
        return grants.size() <= MAX_GRANTS
                && grants.stream().filter(Grant::isByPolicy).count() <= MAX_POLICIES;
    }

    static CloisterException frozen() {
        return CloisterException.syncing("The vault is getting new keys, and cannot be written until that has finished."
                + " If it was interrupted, its owner must run the same rekey or convert again.");
    }

    /** What a member is told of a vault whose last list this is. */
    public CloisterException ended() {
        return CloisterException.noAccess("The vault's owner converted it to v1 on "
                + LocalDate.ofInstant(time, ZoneId.systemDefault())
                + ", so it is no longer shared. Only its password opens it now.");
    }

    Id id() {
        return record.id();
    }
}
