package org.cloister.crypto.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bouncycastle.crypto.bls.BLS12_381G1.ORDER;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.cloister.crypto.Key;
import org.cloister.crypto.RandomTerms;
import org.cloister.crypto.internal.model.Policy;
import org.junit.jupiter.api.Test;

/**
 * An honest reader gives up when a policy is not met, which shows nothing about a dishonest one. This asks the algebra.
 * The core deals the same shares, or it could not open what {@code jvm} seals.
 */
class SharingSecrecyTest {
    /** More than any of these policies draws coins, so that the dealings span all that can be dealt. */
    private static final int DEALINGS = 32;

    private final Random random = new Random(1);

    @Test
    void theSharesWithinReachDecideTheSecretExactlyWhenThePolicyIsMet() throws Exception {
        List<Boolean> outcomes = new ArrayList<>();
        for (int seed = 0; seed < 200; seed++) {
            RandomTerms terms = new RandomTerms(seed, 64);
            RandomTerms.Rule rule = terms.rule(3);
            Sharing sharing = ((Half.OfPolicy) Half.of(Policy.parse(rule.text()).bytes())).sharing();
            List<String> held = ((Half.OfAttributes) Half.of(terms.attributes().bytes())).labels();
            assertThat(givesAwayTheSecret(sharing, held)).as(rule.text()).isEqualTo(rule.met());
            outcomes.add(rule.met());
        }
        assertThat(outcomes).contains(true, false);
    }

    /** Whether some weights turn the shares of the held rows into the secret, in every dealing. */
    private boolean givesAwayTheSecret(Sharing sharing, List<String> held) {
        List<Sharing.Row> reached = sharing.rows().stream()
                .filter(row -> held.contains(row.label()))
                .toList();
        List<BigInteger[]> equations = new ArrayList<>();
        while (equations.size() < DEALINGS) {
            BigInteger secret = new BigInteger(250, random);
            byte[] seed = new byte[Key.BYTES];
            random.nextBytes(seed);
            try (Coins coins = new Coins(new Secret(seed))) {
                List<BigInteger> shares = sharing.share(secret, coins);
                List<BigInteger> equation = new ArrayList<>();
                reached.forEach(row -> equation.add(shares.get(row.index())));
                equation.add(secret);
                equations.add(equation.toArray(BigInteger[]::new));
            }
        }
        for (int column = 0; column < reached.size(); column++) {
            eliminate(equations, column);
        }
        assertThat(equations).isNotEmpty();
        return equations.stream().allMatch(equation -> equation[reached.size()].signum() == 0);
    }

    /** One step of Gaussian elimination, which uses up an equation unless the column is all zeros. */
    private static void eliminate(List<BigInteger[]> equations, int column) {
        equations.stream()
                .filter(each -> each[column].signum() != 0)
                .findFirst()
                .ifPresent(pivot -> {
                    equations.remove(pivot);
                    for (BigInteger[] equation : equations) {
                        BigInteger factor = equation[column];
                        for (int i = column; i < equation.length; i++) {
                            equation[i] = equation[i]
                                    .multiply(pivot[column])
                                    .subtract(pivot[i].multiply(factor))
                                    .mod(ORDER);
                        }
                    }
                });
    }
}
