package org.cloister.crypto.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;

/** Policies and attributes, as text and as bytes. */
class TermsFuzzTest extends FuzzTarget {
    private static final String[] POLICIES = {
        "a",
        "dept=finance and (level>=3 or 2 of (a, b, c))",
        "site=\"Zürich \\\"West\\\"\" OR n<18446744073709551615 and n='7' and m<=0",
        "(".repeat(15) + "a or b) and c) or d) and e" + ")".repeat(12)
    };
    private static final String[] ATTRIBUTES = {"a", "auditor, dept=finance, dept='r d', level=3, level=\"3\", b, c"};

    @Override
    protected List<Parser> parsers(Path scratch) throws CloisterException {
        Attributes held = Attributes.parse(ATTRIBUTES[1]);
        List<byte[]> encoded = new ArrayList<>(List.of(held.bytes()));
        for (String policy : POLICIES) {
            encoded.add(Policy.parse(policy).bytes());
        }
        return List.of(
                new Parser("policy", 1000, texts(POLICIES), input -> check(Policy.parse(text(input)), held)),
                new Parser("attributes", 1000, texts(ATTRIBUTES), input -> check(Attributes.parse(text(input)), held)),
                new Parser("encoded terms", 1000, encoded, input -> {
                    Terms terms = accepted(Terms.decode(input));
                    assertThat(terms.bytes()).isEqualTo(input);
                    check(terms, held);
                }));
    }

    private static void check(Terms terms, Attributes held) {
        assertThat(Terms.decode(terms.bytes())).contains(terms);
        if (terms instanceof Policy policy) {
            policy.unmetBy(held)
                    .ifPresent(unmet -> assertThat(unmet.isMetBy(held)).isFalse());
        }
        // Parsing normalises text, which a signer need not have done.
        String text = terms.toString();
        if (Normalizer.isNormalized(text, Normalizer.Form.NFC)) {
            assertThat(assertDoesNotThrow(() -> terms instanceof Policy ? Policy.parse(text) : Attributes.parse(text)))
                    .isEqualTo(terms);
        }
    }
}
