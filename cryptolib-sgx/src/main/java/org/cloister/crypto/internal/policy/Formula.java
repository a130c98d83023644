package org.cloister.crypto.internal.policy;

import java.util.List;
import java.util.Optional;

/** A policy, or a part of one. It prints as its canonical text. */
public sealed interface Formula permits Condition, Gate {
    /** What the attributes leave unmet, or empty if they meet this. */
    Optional<Formula> unmetBy(List<Condition> attributes);

    /** The most gates that stand above one condition. */
    int depth();
}
