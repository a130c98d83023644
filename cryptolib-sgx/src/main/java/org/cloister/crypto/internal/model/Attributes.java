package org.cloister.crypto.internal.model;

import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.policy.Condition;
import org.cloister.crypto.internal.policy.Encoding;
import org.cloister.crypto.internal.policy.Parser;
import org.cloister.crypto.internal.policy.Relation;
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

    /** All that any of one or more sets has. Empty if that gives a name two numbers, or passes a limit. */
    public static Optional<Attributes> union(List<Attributes> sets) {
        List<Condition> all = sets.stream()
                .flatMap(set -> set.conditions.stream())
                .distinct()
                .sorted(Encoding.ORDER)
                .toList();
        return Encoding.readAttributes(Encoding.write(all)).map(Attributes::new);
    }

    /** The canonical text of each attribute, sorted. */
    public List<String> each() {
        return conditions.stream().map(Condition::toString).sorted().toList();
    }

    /**
     * These and the others, which replace all of these that have one of their names.
     *
     * @throws CloisterException if that passes a limit
     */
    public Attributes with(Attributes others) throws CloisterException {
        List<Condition> all = Stream.concat(
                        conditions.stream().filter(own -> !others.hasName(own.name())), others.conditions.stream())
                .sorted(Encoding.ORDER)
                .toList();
        return new Attributes(Encoding.readAttributes(Encoding.write(all))
                .orElseThrow(() -> CloisterException.invalidInput(
                        "That would make more than 128 attributes, or more than 16 with a number. Use fewer.")));
    }

    /** Those that the others have too, unchanged. */
    public Optional<Attributes> sharedWith(Attributes others) {
        return filter(others.conditions::contains);
    }

    /** Those that the others do not have unchanged. */
    public Optional<Attributes> beyond(Attributes others) {
        return filter(own -> !others.conditions.contains(own));
    }

    /** Those with a number for whose name the others have a lower one. */
    public Optional<Attributes> above(Attributes others) {
        return filter(own -> own.relation() == Relation.EQUAL
                && others.conditions.stream()
                        .anyMatch(other -> other.relation() == Relation.EQUAL
                                && other.name().equals(own.name())
                                && Long.compareUnsigned(other.number(), own.number()) < 0));
    }

    /** Those that the others name, where one with no value names all of its name. Empty if any names none. */
    public Optional<Attributes> namedBy(Attributes others) {
        BiPredicate<Condition, Condition> names = (other, own) -> other.equals(own)
                || (other.relation() == Relation.PRESENT && other.name().equals(own.name()));
        return others.conditions.stream().allMatch(other -> conditions.stream().anyMatch(own -> names.test(other, own)))
                ? filter(own -> others.conditions.stream().anyMatch(other -> names.test(other, own)))
                : Optional.empty();
    }

    private boolean hasName(String name) {
        return conditions.stream().anyMatch(own -> own.name().equals(name));
    }

    private Optional<Attributes> filter(Predicate<Condition> wanted) {
        List<Condition> kept = conditions.stream().filter(wanted).toList();
        return kept.isEmpty() ? Optional.empty() : Optional.of(new Attributes(kept));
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
