package org.cloister.bench.internal;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A scale that covers some values, from its first tick to its last. */
record Axis(boolean logarithmic, List<Double> ticks) {
    /** Whole powers of ten around positive values. */
    static Axis decades(DoubleStream values) {
        DoubleSummaryStatistics range = values.summaryStatistics();
        int first = (int) Math.floor(Math.log10(range.getMin()));
        int last = Math.max(first + 1, (int) Math.ceil(Math.log10(range.getMax())));
        return new Axis(
                true,
                IntStream.rangeClosed(first, last)
                        .mapToObj(power -> Math.pow(10, power))
                        .toList());
    }

    /** A tick at each value. It is logarithmic unless it has to show zero. */
    static Axis through(DoubleStream values) {
        List<Double> ticks = values.distinct().sorted().boxed().toList();
        return new Axis(ticks.getFirst() > 0, ticks);
    }

    /** How far along a value lies, from 0 to 1. */
    double place(double value) {
        double start = scale(ticks.getFirst());
        return ticks.size() == 1 ? 0.5 : (scale(value) - start) / (scale(ticks.getLast()) - start);
    }

    private double scale(double value) {
        return logarithmic ? Math.log(value) : value;
    }
}
