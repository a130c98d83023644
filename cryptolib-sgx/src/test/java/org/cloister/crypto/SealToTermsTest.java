package org.cloister.crypto;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.cloister.crypto.EngineKind.JVM;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.cloister.crypto.internal.jvm.TestIssuer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test runs on every engine that is built. {@code -Dcloister.policies=N} draws more random policies. */
class SealToTermsTest {
    private static final TestIssuer ISSUER = new TestIssuer(1);
    private static final AttributeEpoch EPOCH = ISSUER.epoch();
    private static final Context CONTEXT = Context.of("test");
    private static final byte[] SECRET = new RandomInput(1).bytes(Key.BYTES);

    private final List<Engine> engines = TestEngines.all().stream()
            .filter(kind -> kind != EngineKind.SIMULATION || TestEngines.hasSdk())
            .map(TestEngines::open)
            .toList();

    @AfterEach
    void closeEngines() {
        engines.forEach(Engine::close);
    }

    @Test
    void opensExactlyWhenThePolicyIsMet() throws Exception {
        List<Boolean> outcomes = new ArrayList<>();
        for (int seed = 0; seed < Integer.getInteger("cloister.policies", 12); seed++) {
            RandomTerms random = new RandomTerms(seed, seed < 12 ? 5 : 64);
            RandomTerms.Rule rule = random.rule(2);
            assertBothSchemes(Policy.parse(rule.text()), random.attributes(), rule.met(), seed);
            outcomes.add(rule.met());
        }
        assertThat(outcomes).contains(true, false);
    }

    @ParameterizedTest
    @CsvSource({
        "n<1, 0, true",
        "n>0, 0, false",
        "n>=0, 0, true",
        "n>255, 256, true",
        "n<=255, 256, false",
        "n>18446744073709551614, 18446744073709551615, true",
        "n>=9223372036854775808, 9223372036854775807, false"
    })
    void comparesAtTheEdges(String policy, String number, boolean met) throws Exception {
        assertBothSchemes(Policy.parse(policy), Attributes.parse("n=" + number), met, policy.length());
    }

    @Test
    void twoKeysThatEachFallShortDoNotCombine() throws Exception {
        Policy both = Policy.parse("b and c");
        Attributes all = Attributes.parse("b, c");
        byte[] attributesKey = ISSUER.issue(all);
        assertNoMixtureOpens(attributesKey, both, Attributes.parse("b, d"), Attributes.parse("a, c"));
        assertNoMixtureOpens(ISSUER.issue(both), all, Policy.parse("b and d"), Policy.parse("a and c"));
    }

    /** A flipped sign gives another valid point. In a row that the reader does not use, only encrypting again notices. */
    @Test
    void aChangeToAnyPartIsRefused() throws Exception {
        Policy policy = Policy.parse("a or b");
        byte[] userKey = ISSUER.issue(Attributes.parse("a"));
        byte[] sealed = seal(engines.getFirst(), policy);
        assertOpens(true, userKey, policy, sealed);
        for (int offset : new int[] {0, 96, 192, 200, 240, 288, 320, sealed.length - 1}) {
            byte[] altered = sealed.clone();
            altered[offset] ^= 0x20;
            assertOpens(false, userKey, policy, altered);
        }
        for (int length : new int[] {0, sealed.length - 1, sealed.length + 1}) {
            assertOpens(false, userKey, policy, Arrays.copyOf(sealed, length));
        }
        for (int length : new int[] {0, 5, userKey.length - 1, userKey.length + 1}) {
            assertOpens(false, Arrays.copyOf(userKey, length), policy, sealed);
        }
    }

    @Test
    void bindsTermsTeamEpochAndContext() throws Exception {
        Policy policy = Policy.parse("a or b");
        byte[] userKey = ISSUER.issue(Attributes.parse("a"));
        byte[] sealed = seal(engines.getLast(), policy);
        assertOpens(false, userKey, Policy.parse("a or c"), sealed);
        assertOpens(false, ISSUER.issue(policy), policy, sealed);
        assertOpens(false, new TestIssuer(9).issue(Attributes.parse("a")), policy, sealed);
        for (Engine engine : engines) {
            AttributeKey key = TestIssuer.deliver(engine, userKey);
            AttributeEpoch otherTeam = new AttributeEpoch(SECRET, EPOCH.id(), EPOCH.publicKey());
            AttributeEpoch otherEpoch = new AttributeEpoch(EPOCH.team(), SECRET, EPOCH.publicKey());
            AttributeKey otherDevice = new AttributeKey(engine.generate(), key.context(), key.sealed());
            assertThat(List.of(
                            engine.unsealWithTerms(key, otherTeam, policy, CONTEXT, sealed),
                            engine.unsealWithTerms(key, otherEpoch, policy, CONTEXT, sealed),
                            engine.unsealWithTerms(key, EPOCH, policy, Context.of("other"), sealed),
                            engine.unsealWithTerms(otherDevice, EPOCH, policy, CONTEXT, sealed)))
                    .allMatch(Optional::isEmpty);
        }
    }

    @Test
    void aPublicKeyOutsideItsGroupIsRefused() throws Exception {
        Policy policy = Policy.parse("a");
        byte[] one = new byte[AttributeEpoch.PUBLIC_KEY_BYTES];
        one[47] = 1;
        byte[] altered = EPOCH.publicKey().clone();
        altered[100] ^= 1;
        byte[] unreduced = EPOCH.publicKey().clone();
        unreduced[0] = -1;
        for (byte[] publicKey : List.of(new byte[one.length], one, altered, unreduced)) {
            AttributeEpoch epoch = new AttributeEpoch(EPOCH.team(), EPOCH.id(), publicKey);
            for (Engine engine : engines) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> engine.sealToTerms(epoch, policy, CONTEXT, engine.generate()));
            }
        }
    }

    /** The most rows, uses and depth at once must fit the reply, and the enclave's stack. */
    @Test
    void theLargestPolicyFitsTheCore() throws Exception {
        String numbers =
                IntStream.range(0, 16).mapToObj(_ -> "n>=9223372036854775809").collect(joining(" or "));
        Policy policy = Policy.parse("2 of (a, a, ".repeat(15) + numbers + " or a".repeat(82) + ")".repeat(15));
        byte[] userKey = ISSUER.issue(Attributes.parse("a"));
        for (Engine engine : engines) {
            if (engine.kind() != JVM) {
                byte[] sealed = seal(engine, policy);
                assertThat(sealed).hasSizeGreaterThan(69_000);
                assertThat(opens(engine, userKey, policy, sealed)).isTrue();
            }
        }
    }

    private void assertBothSchemes(Policy policy, Attributes attributes, boolean met, int turn) {
        assertOpens(met, ISSUER.issue(attributes), policy, seal(engines.get(turn % engines.size()), policy));
        assertOpens(met, ISSUER.issue(policy), attributes, seal(engines.get((turn + 1) % engines.size()), attributes));
    }

    /** The first lacks the last point that the genuine key has, and the second lacks the one before. */
    private void assertNoMixtureOpens(byte[] genuine, Terms terms, Terms first, Terms second) {
        byte[] sealed = seal(engines.getFirst(), terms);
        assertOpens(true, genuine, terms, sealed);
        int points = Integer.BYTES + first.bytes().length;
        byte[] firstKey = ISSUER.issue(first);
        byte[] secondKey = ISSUER.issue(second);
        for (int cut : new int[] {points, genuine.length - 96}) {
            byte[] mixed = secondKey.clone();
            System.arraycopy(genuine, 0, mixed, 0, points);
            System.arraycopy(firstKey, cut, mixed, cut, genuine.length - 48 - cut);
            assertOpens(false, mixed, terms, sealed);
        }
    }

    private void assertOpens(boolean expected, byte[] userKey, Terms terms, byte[] sealed) {
        for (Engine engine : engines) {
            assertThat(opens(engine, userKey, terms, sealed))
                    .as("%s on %s", terms, engine.kind())
                    .isEqualTo(expected);
        }
    }

    private static byte[] seal(Engine engine, Terms terms) {
        return engine.sealToTerms(EPOCH, terms, CONTEXT, engine.importKey(SECRET));
    }

    private static boolean opens(Engine engine, byte[] userKey, Terms terms, byte[] sealed) {
        Optional<Key> key = engine.unsealWithTerms(TestIssuer.deliver(engine, userKey), EPOCH, terms, CONTEXT, sealed);
        key.ifPresent(opened ->
                assertThat(engine.commit(opened, CONTEXT)).isEqualTo(engine.commit(engine.importKey(SECRET), CONTEXT)));
        return key.isPresent();
    }
}
