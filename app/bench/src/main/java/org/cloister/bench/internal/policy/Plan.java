package org.cloister.bench.internal.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.cloister.crypto.CloisterException;

/**
 * How much a run measures.
 *
 * @param counts the numbers of attributes, ascending
 * @param megabytes the largest payload
 * @param rounds samples of each measure, and so also how many seconds the live stream runs
 */
record Plan(long seed, List<Integer> counts, int megabytes, int rounds) {
    private static final int KILOBYTE = 1000;

    List<Shape> shapes() throws CloisterException {
        List<Shape> shapes = new ArrayList<>();
        for (int count : counts) {
            shapes.add(Shape.allOf(count, seed));
        }
        shapes.addAll(Shape.others(seed));
        return shapes;
    }

    Shape payloadShape() throws CloisterException {
        return Shape.allOf(10, seed);
    }

    Shape streamShape() throws CloisterException {
        return Shape.allOf(30, seed);
    }

    /** In bytes: the powers of ten from 1 KB, and the largest. */
    List<Long> payloads() {
        long largest = (long) megabytes * KILOBYTE * KILOBYTE;
        LongStream smaller = LongStream.iterate(KILOBYTE, size -> size < largest, size -> 10 * size);
        return LongStream.concat(smaller, LongStream.of(largest)).boxed().toList();
    }
}
