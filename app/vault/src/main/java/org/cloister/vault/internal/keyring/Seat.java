package org.cloister.vault.internal.keyring;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.team.internal.format.SignedAttributeEpoch;

/** A grant as an epoch's maker saw it: with the team's public key for those readers at the time. */
sealed interface Seat {
    record OfGroup(Grant grant, GroupEpoch groupEpoch, Id logEntry) implements Seat {
        @Override
        public SignedRecord teamEpoch() {
            return groupEpoch.record();
        }
    }

    record OfPolicy(Grant grant, Policy policy, SignedAttributeEpoch attributeEpoch, Id logEntry) implements Seat {
        @Override
        public SignedRecord teamEpoch() {
            return attributeEpoch.record();
        }
    }

    /** Checks that the grant's team has signed this epoch, and for these readers. */
    static Seat read(Grant grant, byte[] teamEpoch, Id logEntry) throws CloisterException {
        return switch (grant.grantee()) {
            case Grantee.Members members -> {
                GroupEpoch epoch = GroupEpoch.read(grant.team(), teamEpoch);
                if (!epoch.group().equals(members.group())) {
                    throw Fields.malformed(Kind.VAULT_EPOCH);
                }
                yield new OfGroup(grant, epoch, logEntry);
            }
            case Grantee.Matches matches ->
                new OfPolicy(grant, matches.policy(), SignedAttributeEpoch.read(grant.team(), teamEpoch), logEntry);
        };
    }

    Grant grant();

    /** The group's epoch, or the team's attribute epoch. Whoever loses this seat, the team starts another. */
    SignedRecord teamEpoch();

    /** The newest entry of the team's log at the time. */
    Id logEntry();
}
