package org.cloister.team.internal.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;
import org.jspecify.annotations.Nullable;

/**
 * All that one person has been granted.
 *
 * @param attributes open what is sealed to a policy that they meet
 * @param keyPolicy opens what is sealed to attributes that meet it
 */
public record Holding(
        @Nullable Attributes attributes, @Nullable Policy keyPolicy) {
    public static final Holding NONE = new Holding(null, null);

    public boolean isEmpty() {
        return attributes == null && keyPolicy == null;
    }

    /** Those of the two that it has. */
    public List<Terms> terms() {
        return Stream.<Terms>of(attributes, keyPolicy).filter(Objects::nonNull).toList();
    }

    /** The terms of the key that is tried on data which was sealed to these. */
    public Optional<Terms> termsFor(Terms sealedTo) {
        return Optional.ofNullable(sealedTo instanceof Policy ? attributes : keyPolicy);
    }

    /** Says, with no cryptography, whether its keys open what is sealed to these terms. */
    public boolean opens(Terms sealedTo) {
        return switch (sealedTo) {
            case Policy policy -> attributes != null && policy.isMetBy(attributes);
            case Attributes given -> keyPolicy != null && keyPolicy.isMetBy(given);
        };
    }

    /** The holding after a grant. A policy replaces the key policy, and attributes replace those of the same names. */
    public Holding with(Terms granted) throws CloisterException {
        return switch (granted) {
            case Policy policy -> new Holding(attributes, policy);
            case Attributes more -> new Holding(attributes == null ? more : attributes.with(more), keyPolicy);
        };
    }

    /** What both have unchanged. */
    public Holding sharedWith(Holding other) {
        return new Holding(
                combine(other, Attributes::sharedWith, null),
                Objects.equals(keyPolicy, other.keyPolicy) ? keyPolicy : null);
    }

    /** What this has and the other does not have unchanged. */
    public Holding beyond(Holding other) {
        return new Holding(
                combine(other, Attributes::beyond, attributes),
                Objects.equals(keyPolicy, other.keyPolicy) ? null : keyPolicy);
    }

    public boolean covers(Holding other) {
        return other.beyond(this).isEmpty();
    }

    @Override
    public String toString() {
        return isEmpty()
                ? "nothing"
                : terms().stream()
                        .map(terms -> terms instanceof Policy ? "the key policy " + terms : terms.toString())
                        .collect(joining("; "));
    }

    private @Nullable Attributes combine(
            Holding other,
            BiFunction<Attributes, Attributes, Optional<Attributes>> operation,
            @Nullable Attributes ifEitherHasNone) {
        return attributes == null || other.attributes == null
                ? ifEitherHasNone
                : operation.apply(attributes, other.attributes).orElse(null);
    }
}
