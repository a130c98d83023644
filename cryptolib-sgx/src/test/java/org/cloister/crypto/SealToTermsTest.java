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
import org.cloister.crypto.internal.enclave.Instruments;
import org.cloister.crypto.internal.jvm.TestIssuer;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.scheme.Schemes;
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

    /** Without the slow engine there is time for more, for numbers of every width, and for the core's own keys. */
    @Test
    void keysOfTheCoreOpenExactlyWhenThePolicyIsMet() throws Exception {
        List<Boolean> outcomes = new ArrayList<>();
        try (Engine engine = TestEngines.openUsual()) {
            for (int seed = 0; seed < Integer.getInteger("cloister.policies", 40); seed++) {
                RandomTerms random = new RandomTerms(seed, 64 - seed % 63);
                RandomTerms.Rule rule = random.rule(2);
                Policy policy = Policy.parse(rule.text());
                assertThat(List.of(
                                opensInTheCore(engine, random.attributes(), policy),
                                opensInTheCore(engine, policy, random.attributes())))
                        .as(rule.text())
                        .containsOnly(rule.met());
                outcomes.add(rule.met());
            }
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

    /** Each lie has as many points as the truth, so that only the pairing can find it out. */
    @ParameterizedTest
    @CsvSource({"n=4, n=5, n>=5", "n=5, n=4, n<5", "m=5, n=5, n=5", "d=x, d=y, d=y"})
    void aKeyThatClaimsOtherTermsOpensNothing(String held, String claimed, String wanted) throws Exception {
        Attributes lie = Attributes.parse(claimed);
        Policy policy = Policy.parse(wanted);
        byte[] sealed = seal(engines.getFirst(), policy);
        byte[] userKey = ISSUER.issue(Attributes.parse(held));
        System.arraycopy(lie.bytes(), 0, userKey, Integer.BYTES, lie.bytes().length);
        assertThat(policy.isMetBy(lie)).isTrue();
        assertOpens(false, userKey, policy, sealed);
    }

    /** The curve libraries differ on these, and may throw on them. Anyone can write such a ciphertext. */
    @Test
    void identitiesAndPointsOutsideTheirGroupsAreRefused() throws Exception {
        Policy policy = Policy.parse("a and b");
        Attributes attributes = Attributes.parse("a, b");
        assertHostilePointsAreRefused(ISSUER.issue(attributes), policy, 2);
        assertHostilePointsAreRefused(ISSUER.issue(policy), attributes, 1);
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
                            Schemes.of(engine).unsealWithTerms(key, otherTeam, policy, CONTEXT, sealed),
                            Schemes.of(engine).unsealWithTerms(key, otherEpoch, policy, CONTEXT, sealed),
                            Schemes.of(engine).unsealWithTerms(key, EPOCH, policy, Context.of("other"), sealed),
                            Schemes.of(engine).unsealWithTerms(otherDevice, EPOCH, policy, CONTEXT, sealed)))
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
                        .isThrownBy(() -> Schemes.of(engine).sealToTerms(epoch, policy, CONTEXT, engine.generate()));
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
                assertThat(opensInTheCore(engine, policy, Attributes.parse("a")))
                        .isTrue();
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

    /** The ciphertext has that many points of G2, and then two of G1 that a reader adds up. */
    private void assertHostilePointsAreRefused(byte[] userKey, Terms terms, int g2Points) {
        byte[] sealed = seal(engines.getFirst(), terms);
        int row = 96 * g2Points;
        byte[] negated = Arrays.copyOfRange(sealed, row, row + 48);
        negated[0] ^= 0x20;
        List<byte[]> forgeries = new ArrayList<>(List.of(replaced(sealed, row + 48, negated)));
        // On G1's curve x = 0 has order 3, and x = 4 is outside G1. On G2's, x = 2 is outside G2.
        for (byte[] point : List.of(point(48, 0xc0, 0), point(48, 0x80, 0), point(48, 0x80, 4))) {
            forgeries.add(replaced(sealed, row, point));
            forgeries.add(replaced(replaced(sealed, row, point), row + 48, point));
        }
        for (int offset = 0; offset < row; offset += 96) {
            for (byte[] point : List.of(point(96, 0xc0, 0), point(96, 0x80, 0), point(96, 0x80, 2))) {
                forgeries.add(replaced(sealed, offset, point));
            }
        }
        forgeries.forEach(forged -> assertOpens(false, userKey, terms, forged));
    }

    private static byte[] point(int size, int flags, int x) {
        byte[] point = new byte[size];
        point[0] = (byte) flags;
        point[size - 1] = (byte) x;
        return point;
    }

    private static byte[] replaced(byte[] bytes, int offset, byte[] part) {
        byte[] copy = bytes.clone();
        System.arraycopy(part, 0, copy, offset, part.length);
        return copy;
    }

    private static boolean opensInTheCore(Engine engine, Terms keyTerms, Terms terms) {
        Instruments core = new Instruments(engine);
        Key key = engine.generate();
        AttributeEpoch epoch = new AttributeEpoch(EPOCH.team(), EPOCH.id(), core.epochKey(key));
        AttributeKey userKey =
                new AttributeKey(key, CONTEXT, core.issue(key, keyTerms, engine.publicKeys(key), CONTEXT));
        return Schemes.of(engine)
                .unsealWithTerms(
                        userKey, epoch, terms, CONTEXT, Schemes.of(engine).sealToTerms(epoch, terms, CONTEXT, key))
                .isPresent();
    }

    private void assertOpens(boolean expected, byte[] userKey, Terms terms, byte[] sealed) {
        for (Engine engine : engines) {
            assertThat(opens(engine, userKey, terms, sealed))
                    .as("%s on %s", terms, engine.kind())
                    .isEqualTo(expected);
        }
    }

    private static byte[] seal(Engine engine, Terms terms) {
        return Schemes.of(engine).sealToTerms(EPOCH, terms, CONTEXT, engine.importKey(SECRET));
    }

    private static boolean opens(Engine engine, byte[] userKey, Terms terms, byte[] sealed) {
        Optional<Key> key =
                Schemes.of(engine).unsealWithTerms(TestIssuer.deliver(engine, userKey), EPOCH, terms, CONTEXT, sealed);
        key.ifPresent(opened ->
                assertThat(engine.commit(opened, CONTEXT)).isEqualTo(engine.commit(engine.importKey(SECRET), CONTEXT)));
        return key.isPresent();
    }
}
