package org.cloister.crypto.internal.model;

import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.policy.Encoding;
import org.cloister.crypto.internal.policy.Formula;
import org.cloister.crypto.internal.policy.Parser;
import org.jspecify.annotations.Nullable;

/** A rule about attributes, such as {@code dept=finance and (level>=3 or 2 of (a, b, c))}. */
public final class Policy implements Terms {
    private final Formula formula;

    Policy(Formula formula) {
        this.formula = formula;
    }

    /**
     * Reads a policy as a person writes it.
     *
     * @throws CloisterException for a syntax error or a passed limit, with its column in the message
     */
    public static Policy parse(String text) throws CloisterException {
        return new Policy(Parser.policy(text));
    }

    /** Says, with no cryptography, what unsealing would find. */
    public boolean isMetBy(Attributes attributes) {
        return unmetBy(attributes).isEmpty();
    }

    /** What the attributes leave unmet, with all that they meet taken out; empty if they meet the policy. */
    public Optional<Policy> unmetBy(Attributes attributes) {
        return formula.unmetBy(attributes.conditions()).map(Policy::new);
    }

    @Override
    public byte[] bytes() {
        return Encoding.write(formula);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Policy policy && formula.equals(policy.formula);
    }

    @Override
    public int hashCode() {
        return formula.hashCode();
    }

    @Override
    public String toString() {
        return formula.toString();
    }
}
