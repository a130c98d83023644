package org.cloister.crypto.internal.model;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.Refusals.assertRefused;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.RandomTerms;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Dept = Finance AND level >= 3     | dept=Finance and level>=3
            a or b and c                      | a or (b and c)
            ((a and b)) and (c and (d))       | a and b and c and d
            1 of (a, 2 of (b, c), 1 of (d))   | a or (b and c) or d
            2 of(a,b or c,2 of(d,e,f))        | 2 of (a, b or c, 2 of (d, e, f))
            a='x y' or a="it's \\"so\\" \\\\" | a="x y" or a="it's \\"so\\" \\\\"
            a="3" or a='or' or a="v1.2"       | a="3" or a="or" or a=v1.2
            a=1.5 or a=2026-01-31 or a=東京   | a=1.5 or a=2026-01-31 or a=東京
            android or order or offer         | android or order or offer
            n<=18446744073709551615 and n>0   | n<=18446744073709551615 and n>0
            """)
    void printsCanonically(String written, String canonical) throws Exception {
        assertThat(Policy.parse(written)).hasToString(canonical).isEqualTo(Policy.parse(canonical));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                      | 1  | expected an attribute, but the text ends
            a and                   | 6  | expected an attribute
            a and or b              | 7  | expected an attribute
            a b                     | 3  | "and", "or" or the end
            (a or b                 | 8  | ")"
            a)                      | 2  | or the end
            a != 3                  | 3  | or the end
            a==3                    | 3  | a number, a word or text in quotes
            a= and b                | 4  | a number, a word or text in quotes
            a>=high                 | 4  | a whole number
            a>=1.5                  | 4  | a whole number
            a=-3                    | 3  | or text in quotes
            a=007                   | 3  | or text in quotes
            a=18446744073709551616  | 3  | from 0 to 18446744073709551615
            a or b<0                | 6  | no number meets this
            b>18446744073709551615  | 1  | no number meets this
            a="x                    | 3  | never closed
            a="x\\n"                | 5  | a backslash
            a=""                    | 3  | 1 to 128 bytes
            a="😀" or é             | 10 | a name starts with
            a or 3 of (b, c)        | 6  | from 1 to 2
            0 of (a)                | 1  | from 1 to 1
            2 (a, b)                | 3  | 2 of (a, b, c)
            2 of (a b)              | 9  | a comma
            """)
    void anErrorPointsAtItsColumn(String written, int column, String problem) {
        assertRefused(INVALID_INPUT, () -> Policy.parse(written)).contains("at column " + column + ":", problem);
    }

    @Test
    void textIsNormalisedAndHasNoControlCharacters() throws Exception {
        assertThat(Policy.parse("city=Zu\u0308rich").isMetBy(Attributes.parse("city='Zürich'")))
                .isTrue();
        assertRefused(INVALID_INPUT, () -> Policy.parse("a='\u001b[2J'")).doesNotContain("\u001b");
        assertRefused(INVALID_INPUT, () -> Policy.parse("a='\ud800'"));
    }

    @Test
    void aNoBreakSpaceSeparatesLikeAnyOther() throws CloisterException {
        assertThat(Policy.parse("\u00A0a\u00A0and\u202Fb\r\n")).isEqualTo(Policy.parse("a and b"));
    }

    @Test
    void limitsAreExact() throws Exception {
        assertLimit(128, n -> IntStream.range(0, n).mapToObj(i -> "a" + i).collect(joining(" or ")));
        assertLimit(16, n -> "n>1" + " and n>1".repeat(n - 1));
        assertLimit(16, n -> "(".repeat(n) + "a" + ")".repeat(n));
        assertLimit(16, n -> "2 of (a, b, ".repeat(n - 1) + "c and d" + ")".repeat(n - 1));
        assertLimit(64, "a"::repeat);
        assertLimit(64, n -> "a=" + "é".repeat(n));
        assertRefused(INVALID_INPUT, () -> Policy.parse("(".repeat(60_000))).contains("column 17");
    }

    @Test
    void aRepeatedAttributeTakesNoRoom() throws Exception {
        String most = IntStream.range(0, 16).mapToObj(i -> "n" + i + "=1").collect(joining(","));
        assertThat(Attributes.parse(most + ("," + most).repeat(9))).isEqualTo(Attributes.parse(most));
        assertRefused(INVALID_INPUT, () -> Attributes.parse(most + ", m=1")).contains("room for");
    }

    @Test
    void attributesAreASet() throws Exception {
        Attributes attributes = Attributes.parse("role=b, level=3,auditor, role=a, level=3");
        assertThat(attributes).hasToString("auditor, level=3, role=a, role=b");
        assertRefused(INVALID_INPUT, () -> Attributes.parse("n=1, n=2")).contains("column 6", "only one");
        assertRefused(INVALID_INPUT, () -> Attributes.parse("a, n>2")).contains("column 4", "only a policy");
        assertRefused(INVALID_INPUT, () -> Attributes.parse("a and b")).contains("column 3", "a comma");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dept=finance and level>=3   | dept=finance, level=2 | level>=3
            3 of (a, b, c, d) and e     | a, e                  | 2 of (b, c, d)
            2 of (a, b, c and d)        | a, c                  | b or d
            (a and b) or (c and d)      | a                     | b or (c and d)
            dept or level="3" or a<9    | dept=x, level=3, a    | dept or level="3" or a<9
            """)
    void namesWhatIsUnmet(String policy, String attributes, String unmet) throws Exception {
        assertThat(Policy.parse(policy).unmetBy(Attributes.parse(attributes))).contains(Policy.parse(unmet));
    }

    @Test
    void randomPoliciesEvaluateAsWrittenAndSurviveBothForms() throws Exception {
        for (int seed = 0; seed < 1000; seed++) {
            RandomTerms random = new RandomTerms(seed, 64);
            RandomTerms.Rule rule = random.rule(3);
            Policy policy = Policy.parse(rule.text());
            Attributes attributes = random.attributes();
            assertThat(policy.isMetBy(attributes)).as(rule.text()).isEqualTo(rule.met());
            assertThat(Policy.parse(policy.toString())).isEqualTo(policy);
            assertThat(Attributes.parse(attributes.toString())).isEqualTo(attributes);
            assertThat(Terms.decode(policy.bytes())).contains(policy);
            assertThat(Terms.decode(attributes.bytes())).contains(attributes);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "01",
                "02",
                "03010161",
                "01010161010162",
                "01000101010161",
                "01000002010161010162",
                "01000302010161010162",
                "01000102010161000102010161010162",
                "01010141",
                "0101026f72",
                "0102016100",
                "01020161011b",
                "0102016102c0af",
                "010401610000000000000000",
                "02010162010161",
                "02010161010161",
                "020701610000000000000001",
                "0203016100000000000000010301610000000000000002"
            })
    void bytesThatAreNotCanonicalAreRefused(String hex) {
        assertThat(Terms.decode(HexFormat.of().parseHex(hex))).isEmpty();
    }

    @Test
    void alteredBytesAreRefusedOrAreOtherCanonicalTerms() throws Exception {
        Random random = new Random(1);
        int accepted = 0;
        for (int seed = 0; seed < 2000; seed++) {
            byte[] whole =
                    Policy.parse(new RandomTerms(seed, 64).rule(2).text()).bytes();
            byte[] bytes = Arrays.copyOf(whole, whole.length - (seed % 10 == 0 ? 1 : 0));
            bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
            Optional<Terms> terms = Terms.decode(bytes);
            if (terms.isPresent() && terms.get() instanceof Policy policy) {
                assertThat(Policy.parse(policy.toString()).bytes()).isEqualTo(bytes);
                accepted++;
            }
        }
        assertThat(accepted).isBetween(200, 1800);
    }

    private static void assertLimit(int limit, IntFunction<String> policy) throws Exception {
        Policy largest = Policy.parse(policy.apply(limit));
        assertThat(Terms.decode(largest.bytes())).contains(largest);
        assertRefused(INVALID_INPUT, () -> Policy.parse(policy.apply(limit + 1)));
    }
}
