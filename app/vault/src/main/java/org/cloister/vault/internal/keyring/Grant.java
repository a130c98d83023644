package org.cloister.vault.internal.keyring;

import java.time.Instant;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.format.Delivery;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.TeamKey;
import org.cloister.team.internal.member.Member;

/**
 * The line of one group or policy in an access list, countersigned by the enrolled device that shared the vault.
 *
 * <p>A grant brings its own team key, so its sharer means something only to a profile that has pinned that very key.
 */
public record Grant(SignedRecord record, Instant time, TeamKey team, Grantee grantee, Device sharer) {
    public static Grant sign(
            VaultKey vault, TeamKey team, Grantee grantee, Member sharer, Delivery delivery, Instant time)
            throws CloisterException {
        Draft draft = switch (grantee) {
            case Grantee.Members members ->
                start(Kind.GRANT, time, team).id(4, members.group()).text(5, members.name());
            case Grantee.Matches matches ->
                start(Kind.POLICY_GRANT, time, team).bytes(4, matches.policy().bytes());
        };
        draft.bytes(6, delivery.record().bytes());
        return read(vault, sharer.sign(draft, vault.id()).bytes());
    }

    static Grant read(VaultKey vault, byte[] bytes) throws CloisterException {
        Kind kind = Kind.POLICY_GRANT.isClaimedBy(bytes) ? Kind.POLICY_GRANT : Kind.GRANT;
        SignedRecord record =
                Envelope.parse(bytes).flatMap(Envelope::verifySelfSigned).orElseThrow(() -> Fields.malformed(kind));
        Fields fields = record.fields(kind);
        Instant time = fields.time(1);
        TeamKey team = new TeamKey(fields.id(2), fields.bytes(3, Envelope.SIGNER_BYTES));
        Grantee grantee = kind == Kind.GRANT
                ? new Grantee.Members(fields.id(4), fields.text(5))
                : new Grantee.Matches(policyIn(fields.bytes(4)));
        Device sharer = Delivery.read(team, fields.bytes(6)).device();
        fields.check(record.scope().equals(vault.id())
                && record.isSignedBy(sharer.keys().signingKey()));
        return fields.end(new Grant(record, time, team, grantee, sharer));
    }

    public boolean isForSameReadersAs(Grant other) {
        return team.equals(other.team) && grantee.isSameAs(other.grantee);
    }

    public boolean isByPolicy() {
        return grantee instanceof Grantee.Matches;
    }

    private static Draft start(Kind kind, Instant time, TeamKey team) {
        return new Draft(kind).time(1, time).id(2, team.team()).bytes(3, team.signer());
    }

    private static Policy policyIn(byte[] terms) throws CloisterException {
        if (Terms.decode(terms).orElse(null) instanceof Policy policy) {
            return policy;
        }
        throw Fields.malformed(Kind.POLICY_GRANT);
    }
}
