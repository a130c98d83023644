package org.cloister.vault.internal.acl;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.model.Right;
import org.jspecify.annotations.Nullable;

/**
 * One entry's own permissions. Groups are named by id, so a new group with an old name gets nothing.
 *
 * @param creator owns the entry for as long as they may write in its folder
 */
public record Rule(boolean inherits, @Nullable Address creator, Map<Id, Right> groups, Map<Address, Right> people) {
    public static final int MAX_GRANTS = 4096;

    /** What holds for an entry that has no record. */
    public static final Rule BLANK = new Rule(true, null, Map.of(), Map.of());

    /** Lets nobody in. */
    public static final Rule CLOSED = new Rule(false, null, Map.of(), Map.of());

    /** A stored right is its place in this list, counted from one. */
    private static final List<Right> STORED = List.of(Right.READ, Right.WRITE, Right.OWN);

    /** Answers for one person. */
    public interface Membership {
        boolean isIn(Id group) throws IOException;
    }

    /** The key is the one that the record was found under. A record that names another has been swapped. */
    static Rule read(Id key, byte[] record) throws CloisterException {
        Fields fields = Fields.of(Kind.PERMISSIONS, record);
        fields.check(fields.id(1).equals(key));
        boolean inherits = !fields.flag(2);
        Address creator = fields.has(3) ? addressIn(fields.bytes(3), fields) : null;
        Map<Id, Right> groups = new LinkedHashMap<>();
        while (fields.has(4)) {
            byte[] grant = fields.bytes(4, 1 + Id.BYTES);
            groups.put(Id.of(granteeIn(grant)), rightIn(grant, fields));
        }
        Map<Address, Right> people = new LinkedHashMap<>();
        while (fields.has(5)) {
            byte[] grant = fields.bytes(5);
            fields.check(grant.length > 1);
            people.put(addressIn(granteeIn(grant), fields), rightIn(grant, fields));
        }
        Rule rule = fields.end(new Rule(inherits, creator, groups, people));
        fields.check(rule.size() <= MAX_GRANTS);
        return rule;
    }

    byte[] bytes(Id key) {
        return new Draft(Kind.PERMISSIONS)
                .id(1, key)
                .flag(2, !inherits)
                .text(3, creator == null ? null : creator.text())
                .all(4, encode(groups, Id::bytes))
                .all(5, encode(people, person -> person.text().getBytes(UTF_8)))
                .unsigned();
    }

    /** A person's right on the entry, given theirs on its folder. It asks only about groups that would add to it. */
    Right rightOf(Address person, Membership membership, Right onFolder) throws IOException {
        if (person.equals(creator) && onFolder.includes(Right.WRITE)) {
            return Right.OWN;
        }
        Right best = people.getOrDefault(person, Right.NONE);
        best = inherits && onFolder.includes(best) ? onFolder : best;
        for (Map.Entry<Id, Right> grant : groups.entrySet()) {
            if (!best.includes(grant.getValue()) && membership.isIn(grant.getKey())) {
                best = grant.getValue();
            }
        }
        return best;
    }

    /** Whether nobody has set permissions here. Having a creator does not count. */
    boolean isPlain() {
        return inherits && size() == 0;
    }

    public int size() {
        return groups.size() + people.size();
    }

    public Rule inheriting(boolean on) {
        return new Rule(on, creator, groups, people);
    }

    public Rule createdBy(@Nullable Address person) {
        return new Rule(inherits, person, groups, people);
    }

    /** What it keeps out, without anything that it lets in. */
    public Rule restriction() {
        return BLANK.inheriting(inherits);
    }

    /** Gives nobody more than either does. */
    Rule meet(Rule other) {
        return new Rule(
                inherits && other.inherits,
                creator != null && creator.equals(other.creator) ? creator : null,
                meet(groups, other.groups),
                meet(people, other.people));
    }

    private static <T> Map<T, Right> meet(Map<T, Right> one, Map<T, Right> other) {
        Map<T, Right> both = new HashMap<>(one);
        both.keySet().retainAll(other.keySet());
        both.replaceAll((grantee, right) -> {
            Right second = other.getOrDefault(grantee, Right.NONE);
            return right.includes(second) ? second : right;
        });
        return both;
    }

    /** Grants that were read keep their order, so that sorting them again takes one pass. */
    private static <T extends Comparable<T>> List<byte[]> encode(Map<T, Right> grants, Function<T, byte[]> encoding) {
        return grants.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(grant -> {
                    byte[] grantee = encoding.apply(grant.getKey());
                    return ByteBuffer.allocate(1 + grantee.length)
                            .put((byte) (1 + STORED.indexOf(grant.getValue())))
                            .put(grantee)
                            .array();
                })
                .toList();
    }

    private static byte[] granteeIn(byte[] grant) {
        return Arrays.copyOfRange(grant, 1, grant.length);
    }

    private static Address addressIn(byte[] text, Fields source) throws CloisterException {
        source.check(text.length <= Address.MAX_BYTES && Utf8.isWellFormed(text));
        return new Address(new String(text, UTF_8));
    }

    private static Right rightIn(byte[] grant, Fields source) throws CloisterException {
        source.check(grant[0] >= 1 && grant[0] <= STORED.size());
        return STORED.get(grant[0] - 1);
    }
}
