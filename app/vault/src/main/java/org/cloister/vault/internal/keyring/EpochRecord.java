package org.cloister.vault.internal.keyring;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.cryptor.Epoch;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.scheme.Schemes;
import org.cloister.vault.internal.password.SecretBytes;

/**
 * A valid vault epoch: a key sealed to exactly the readers of one access list, and signed by its owner or one of its
 * groups.
 *
 * <p>Valid is not fresh. A removed member can still make one with an old group key, holding a key of their choice.
 */
final class EpochRecord {
    static final int MAX_PARENTS = 1024;

    private static final int COMMITMENT_BYTES = 32;

    private final SignedRecord record;
    private final AccessList list;
    private final VaultKey vault;
    private final byte[] commitment;
    private final byte[] nameKey;
    private final byte[] sealedToOwner;
    private final List<Seat> seats = new ArrayList<>();
    private final List<byte[]> sealedToSeats;
    private final List<byte[]> parentKeys;

    private EpochRecord(SignedRecord record, AccessList list, Fields fields) throws CloisterException {
        this.record = record;
        this.list = list;
        this.vault = list.vault();
        commitment = fields.bytes(2, COMMITMENT_BYTES);
        nameKey = fields.bytes(3, Keyring.NAME_KEY_BYTES + Engine.OVERHEAD_BYTES);
        sealedToOwner = fields.bytes(4, Engine.SEALED_BYTES);
        List<byte[]> teamEpochs = fields.all(5, fields::bytes);
        sealedToSeats = fields.all(6, fields::bytes);
        parentKeys = fields.all(7, tag -> fields.bytes(tag, Engine.WRAPPED_BYTES));
        List<Id> logEntries = fields.all(8, fields::id);

        int grants = list.grants().size();
        fields.check(teamEpochs.size() == grants && sealedToSeats.size() == grants && logEntries.size() == grants);
        fields.check(parentKeys.size() == record.parents().size() && parentKeys.size() <= MAX_PARENTS);
        for (Grant grant : list.grants()) {
            int place = seats.size();
            seats.add(Seat.read(grant, teamEpochs.get(place), logEntries.get(place)));
            fields.check(grant.isByPolicy() || sealedToSeats.get(place).length == Engine.SEALED_BYTES);
        }
        fields.check(record.scope().equals(vault.id()) && isSignedByWriter(record, vault, seats));
    }

    /** Refuses a record that is not valid as damaged, and one whose list is not among these as still syncing. */
    static EpochRecord read(SignedRecord record, Map<Id, AccessList> lists) throws CloisterException {
        Fields fields = record.fields(Kind.VAULT_EPOCH);
        AccessList list = lists.get(fields.id(1));
        if (list == null) {
            throw CloisterException.syncing(
                    "An access list of this vault has not arrived. Let its folder finish syncing, then try again.");
        }
        return fields.end(new EpochRecord(record, list, fields));
    }

    /**
     * Draws a key, and seals it to the list's owner and to a seat for each of its grants. The owner or a group must
     * sign.
     */
    static SignedRecord make(
            Engine engine, Key signer, SecretBytes nameKey, AccessList list, List<Seat> seats, List<Epoch> parents) {
        try (Key key = engine.generate()) {
            return draft(engine, key, nameKey, list, seats, parents)
                    .sign(list.vault().id(), engine, signer);
        }
    }

    private static Draft draft(
            Engine engine, Key key, SecretBytes nameKey, AccessList list, List<Seat> seats, List<Epoch> parents) {
        VaultKey vault = list.vault();
        byte[] commitment = commit(engine, key, vault);
        Draft draft = new Draft(Kind.VAULT_EPOCH)
                .parents(parents.stream().map(Epoch::id).toList())
                .id(1, list.id())
                .bytes(2, commitment)
                .bytes(3, engine.encrypt(key, vault.context("name-key"), nameKey.expose()))
                .bytes(4, engine.seal(vault.owner(), sealContext(list, commitment, vault.owner()), key));
        seats.forEach(seat -> draft.bytes(5, seat.teamEpoch().bytes()));
        for (Seat seat : seats) {
            byte[] sealed = switch (seat) {
                case Seat.OfGroup group -> {
                    PublicKeys keys = group.groupEpoch().keys();
                    yield engine.seal(keys, sealContext(list, commitment, keys), key);
                }
                case Seat.OfPolicy policy ->
                    Schemes.of(engine)
                            .sealToTerms(
                                    policy.attributeEpoch().epoch(),
                                    policy.policy(),
                                    policyContext(list, commitment),
                                    key);
            };
            draft.bytes(6, sealed);
        }
        parents.forEach(parent -> draft.bytes(7, engine.wrap(key, parentContext(vault, parent.id()), parent.key())));
        seats.forEach(seat -> draft.id(8, seat.logEntry()));
        return draft;
    }

    static boolean isSignedByWriter(SignedRecord record, VaultKey vault, List<Seat> seats) {
        return record.isSignedBy(vault.owner().signingKey())
                || seats.stream()
                        .anyMatch(seat -> seat instanceof Seat.OfGroup group
                                && record.isSignedBy(group.groupEpoch().keys().signingKey()));
    }

    Id id() {
        return record.id();
    }

    byte[] bytes() {
        return record.bytes();
    }

    AccessList list() {
        return list;
    }

    List<Seat> seats() {
        return List.copyOf(seats);
    }

    List<Id> parents() {
        return record.parents();
    }

    Optional<Key> unsealAsOwner(Engine engine, Key ownerKey) {
        return engine.unseal(ownerKey, sealContext(list, commitment, vault.owner()), sealedToOwner);
    }

    Optional<Key> unsealAt(Seat.OfGroup seat, Engine engine, Key groupKey) {
        Context context = sealContext(list, commitment, seat.groupEpoch().keys());
        return engine.unseal(groupKey, context, sealedToSeats.get(seats.indexOf(seat)));
    }

    Optional<Key> unsealAt(Seat.OfPolicy seat, Engine engine, AttributeKey userKey) {
        return Schemes.of(engine)
                .unsealWithTerms(
                        userKey,
                        seat.attributeEpoch().epoch(),
                        seat.policy(),
                        policyContext(list, commitment),
                        sealedToSeats.get(seats.indexOf(seat)));
    }

    Optional<Key> unwrapParent(Id parent, Engine engine, Key key) {
        return engine.unwrap(
                key, parentContext(vault, parent), parentKeys.get(parents().indexOf(parent)));
    }

    /** The name key, if this is the key that the record commits to and that is the name key that the list commits to. */
    Optional<SecretBytes> openWith(Engine engine, Key key) {
        if (!Arrays.equals(commit(engine, key, vault), commitment)) {
            return Optional.empty();
        }
        return engine.decrypt(key, vault.context("name-key"), nameKey)
                .filter(opened ->
                        vault.commitmentTo(opened).equals(list.settings().nameKeyCommitment()))
                .map(SecretBytes::new);
    }

    private static byte[] commit(Engine engine, Key key, VaultKey vault) {
        return engine.commit(key, vault.context("vault-epoch"));
    }

    private static Context sealContext(AccessList list, byte[] commitment, PublicKeys recipient) {
        return list.vault().context("epoch-key", list.id().bytes(), commitment, recipient.bytes());
    }

    /** Sealing to terms binds the team, its epoch and the policy by itself. */
    private static Context policyContext(AccessList list, byte[] commitment) {
        return list.vault().context("epoch-key-by-policy", list.id().bytes(), commitment);
    }

    private static Context parentContext(VaultKey vault, Id parent) {
        return vault.context("earlier-epoch-key", parent.bytes());
    }
}
