package org.cloister.crypto.internal.policy;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Met when {@code threshold} of its two or more children are: 1 is {@code or}, and all of them {@code and}. */
public record Gate(int threshold, List<Formula> children) implements Formula {
    /** The canonical form: a sole child stands for its gate, and no {@code and} or {@code or} holds another. */
    static Formula of(int threshold, List<Formula> children) {
        if (children.size() == 1) {
            return children.getFirst();
        }
        Gate written = new Gate(threshold, children);
        List<Formula> flat = new ArrayList<>();
        for (Formula child : children) {
            flat.addAll(child instanceof Gate inner && written.absorbs(inner) ? inner.children : List.of(child));
        }
        return new Gate(written.isAnd() ? flat.size() : threshold, List.copyOf(flat));
    }

    @Override
    public Optional<Formula> unmetBy(List<Condition> attributes) {
        List<Formula> unmet = children.stream()
                .flatMap(child -> child.unmetBy(attributes).stream())
                .toList();
        int lacking = threshold - (children.size() - unmet.size());
        return lacking > 0 ? Optional.of(of(lacking, unmet)) : Optional.empty();
    }

    @Override
    public int depth() {
        return 1 + children.stream().mapToInt(Formula::depth).max().orElse(0);
    }

    private boolean absorbs(Gate inner) {
        return (isAnd() && inner.isAnd()) || (isOr() && inner.isOr());
    }

    private boolean isAnd() {
        return threshold == children.size();
    }

    private boolean isOr() {
        return threshold == 1;
    }

    @Override
    public String toString() {
        if (!isAnd() && !isOr()) {
            return children.stream().map(Formula::toString).collect(joining(", ", threshold + " of (", ")"));
        }
        return children.stream()
                .map(child -> child instanceof Gate inner && (inner.isAnd() || inner.isOr())
                        ? "(" + child + ")"
                        : child.toString())
                .collect(joining(isAnd() ? " and " : " or "));
    }
}
