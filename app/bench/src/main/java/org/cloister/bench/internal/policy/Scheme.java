package org.cloister.bench.internal.policy;

import java.util.Locale;
import org.cloister.crypto.internal.model.Terms;

/** Which of the key and the data has the policy. */
enum Scheme {
    CIPHERTEXT_POLICY,
    KEY_POLICY;

    Terms ofKey(Shape shape) {
        return this == KEY_POLICY ? shape.policy() : shape.attributes();
    }

    Terms ofData(Shape shape) {
        return this == KEY_POLICY ? shape.attributes() : shape.policy();
    }

    /** The name of a row. */
    String measure(String what) {
        return this + " " + what;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
