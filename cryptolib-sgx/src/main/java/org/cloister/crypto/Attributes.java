package org.cloister.crypto;

import java.util.List;
import org.cloister.crypto.internal.policy.Condition;
import org.cloister.crypto.internal.policy.Encoding;
import org.cloister.crypto.internal.policy.Parser;
import org.jspecify.annotations.Nullable;

/**
 * A set of one or more attributes, such as {@code auditor, dept=finance, level=3}. A name may have several texts, and
 * one number.
 */
public final class Attributes implements Terms {
    private final List<Condition> conditions;

    /** The conditions are distinct, and in the order of their bytes. */
    Attributes(List<Condition> conditions) {
        this.conditions = List.copyOf(conditions);
    }

    /**
     * Reads attributes that commas separate, in any order. One that is repeated counts once.
     *
     * @throws CloisterException for a syntax error or a passed limit, with its column in the message
     */
    public static Attributes parse(String text) throws CloisterException {
        return new Attributes(Parser.attributes(text));
    }

    /** The canonical text of each attribute, sorted. */
    public List<String> each() {
        return conditions.stream().map(Condition::toString).sorted().toList();
    }

    /** Whether each of the others is here unchanged. Another number for a name is a change, a higher one too. */
    public boolean containsAll(Attributes others) {
        return conditions.containsAll(others.conditions);
    }

    List<Condition> conditions() {
        return conditions;
    }

    @Override
    public byte[] bytes() {
        return Encoding.write(conditions);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Attributes attributes && conditions.equals(attributes.conditions);
    }

    @Override
    public int hashCode() {
        return conditions.hashCode();
    }

    @Override
    public String toString() {
        return String.join(", ", each());
    }
}
