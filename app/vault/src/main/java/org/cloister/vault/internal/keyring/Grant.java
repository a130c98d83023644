package org.cloister.vault.internal.keyring;

import java.time.Instant;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.Member;
import org.cloister.team.internal.format.Delivery;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.TeamKey;

/**
 * One group's line in an access list, countersigned by the enrolled device that shared the vault.
 *
 * <p>A grant brings its own team key, so its sharer means something only to a profile that has pinned that very key.
 */
public record Grant(SignedRecord record, Instant time, TeamKey team, Id group, String groupName, Device sharer) {
    public static Grant sign(VaultKey vault, TeamKey team, Group group, Member sharer, Delivery delivery, Instant time)
            throws CloisterException {
        Draft draft = new Draft(Kind.GRANT)
                .time(1, time)
                .id(2, team.team())
                .bytes(3, team.signer())
                .id(4, group.id())
                .text(5, group.name())
                .bytes(6, delivery.record().bytes());
        return read(vault, sharer.sign(draft, vault.id()).bytes());
    }

    static Grant read(VaultKey vault, byte[] bytes) throws CloisterException {
        SignedRecord record = Envelope.parse(bytes)
                .flatMap(Envelope::verifySelfSigned)
                .orElseThrow(() -> Fields.malformed(Kind.GRANT));
        Fields fields = record.fields(Kind.GRANT);
        Instant time = fields.time(1);
        TeamKey team = new TeamKey(fields.id(2), fields.bytes(3, Envelope.SIGNER_BYTES));
        Id group = fields.id(4);
        String groupName = fields.text(5);
        Device sharer = Delivery.read(team, fields.bytes(6)).device();
        fields.check(record.scope().equals(vault.id())
                && record.isSignedBy(sharer.keys().signingKey()));
        return fields.end(new Grant(record, time, team, group, groupName, sharer));
    }

    public boolean isForSameGroupAs(Grant other) {
        return team.equals(other.team) && group.equals(other.group);
    }
}
