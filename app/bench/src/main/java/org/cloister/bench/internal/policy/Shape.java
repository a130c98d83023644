package org.cloister.bench.internal.policy;

import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;

/** A policy, and attributes that meet it. */
record Shape(String name, Policy policy, Attributes attributes) {
    /** Two thresholds, of which the second interpolates most, and comparisons with a small, a usual and a huge number. */
    static List<Shape> others(long seed) throws CloisterException {
        return List.of(
                threshold(5, 10, seed),
                threshold(9, 10, seed),
                comparison("n>=3", "5"),
                comparison("n<1800000000", "1700000000"),
                comparison("n>9223372036854775808", "18446744073709551615"));
    }

    static Shape allOf(int count, long seed) throws CloisterException {
        return threshold(count, count, seed);
    }

    private static Shape threshold(int needed, int count, long seed) throws CloisterException {
        Random random = new Random(seed);
        String list = IntStream.range(0, count)
                .mapToObj(i -> "a" + i + "=v" + HexFormat.of().toHexDigits(random.nextInt()))
                .collect(joining(", "));
        return new Shape(
                (needed == count ? "all" : needed) + " of " + count,
                Policy.parse(needed + " of (" + list + ")"),
                Attributes.parse(list));
    }

    private static Shape comparison(String condition, String value) throws CloisterException {
        return new Shape(condition, Policy.parse(condition), Attributes.parse("n=" + value));
    }
}
