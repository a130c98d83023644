package org.cloister.crypto.internal.policy;

import java.util.List;
import java.util.Optional;

/**
 * One term of a policy or, unless it is a comparison, an attribute.
 *
 * @param text empty unless the relation is {@link Relation#TEXT}
 * @param number unsigned; zero unless the relation is numeric
 */
public record Condition(Relation relation, String name, String text, long number) implements Formula {
    @Override
    public Optional<Formula> unmetBy(List<Condition> attributes) {
        return attributes.stream().anyMatch(this::isMetBy) ? Optional.empty() : Optional.of(this);
    }

    @Override
    public int depth() {
        return 0;
    }

    /** False for a bound that no number passes. */
    boolean canBeMet() {
        return !(relation == Relation.LESS && number == 0) && !(relation == Relation.GREATER && number == -1);
    }

    private boolean isMetBy(Condition attribute) {
        boolean comparable = attribute.relation == Relation.EQUAL && attribute.name.equals(name);
        int order = Long.compareUnsigned(attribute.number, number);
        return switch (relation) {
            case PRESENT, TEXT, EQUAL -> equals(attribute);
            case LESS -> comparable && order < 0;
            case AT_MOST -> comparable && order <= 0;
            case GREATER -> comparable && order > 0;
            case AT_LEAST -> comparable && order >= 0;
        };
    }

    @Override
    public String toString() {
        return switch (relation) {
            case PRESENT -> name;
            case TEXT -> name + "=" + Words.quoteIfNeeded(text);
            default -> name + relation.symbol() + Long.toUnsignedString(number);
        };
    }
}
