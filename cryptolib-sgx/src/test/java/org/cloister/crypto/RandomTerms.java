package org.cloister.crypto;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.cloister.crypto.internal.model.Attributes;

/** Draws a set of attributes and a policy as text, and works out for itself whether the one meets the other. */
public final class RandomTerms {
    static final BigInteger LARGEST = BigInteger.TWO.pow(64).subtract(BigInteger.ONE);

    public record Rule(String text, boolean met) {}

    private static final List<String> WORDS = List.of("a", "b", "c", "d=x", "d=\"y z\"", "n=\"3\"");
    private static final List<String> OPERATORS = List.of("=", "<", "<=", ">", ">=");

    private final Random random;
    private final List<String> words = new ArrayList<>();
    private final BigInteger number;

    /** The number lies beside a power of two, of up to {@code bits} bits. */
    public RandomTerms(long seed, int bits) {
        random = new Random(new Random(seed).nextLong());
        WORDS.stream().filter(_ -> random.nextBoolean()).forEach(words::add);
        number = near(BigInteger.TWO.pow(random.nextBoolean() ? random.nextInt(3) : bits - random.nextInt(2)));
    }

    public Attributes attributes() throws CloisterException {
        return Attributes.parse(
                Stream.concat(words.stream(), Stream.of("n=" + number)).collect(joining(",")));
    }

    public Rule rule(int depth) {
        if (depth == 0 || random.nextInt(5) == 0) {
            String word = WORDS.get(random.nextInt(WORDS.size()));
            return random.nextInt(4) == 0 ? comparison() : new Rule(word, words.contains(word));
        }
        List<Rule> parts = Stream.generate(() -> rule(depth - 1))
                .limit(2 + random.nextInt(2))
                .toList();
        long met = parts.stream().filter(Rule::met).count();
        int threshold = 1 + random.nextInt(parts.size());
        Stream<String> texts = parts.stream().map(Rule::text);
        return switch (random.nextInt(4)) {
            case 0 -> new Rule(texts.collect(joining(" and ", "(", ")")), met == parts.size());
            case 1 -> new Rule(texts.collect(joining(" or ", "(", ")")), met > 0);
            default -> new Rule(texts.collect(joining(",", threshold + " of(", ")")), met >= threshold);
        };
    }

    private Rule comparison() {
        BigInteger bound = near(number);
        String operator = OPERATORS.get(random.nextInt(OPERATORS.size()));
        if ((operator.equals("<") && bound.signum() == 0) || (operator.equals(">") && bound.equals(LARGEST))) {
            return comparison();
        }
        int order = number.compareTo(bound);
        String holds = order < 0 ? "<" : order > 0 ? ">" : "=";
        return new Rule("n" + operator + bound, operator.contains(holds));
    }

    private BigInteger near(BigInteger value) {
        return value.add(BigInteger.valueOf(random.nextInt(3) - 1L))
                .max(BigInteger.ZERO)
                .min(LARGEST);
    }
}
