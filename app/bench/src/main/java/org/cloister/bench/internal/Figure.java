package org.cloister.bench.internal;

import java.util.List;

/**
 * The median of some samples, and their spread.
 *
 * @param estimated whether it was scaled up from a smaller run
 */
public record Figure(double median, double min, double max, int samples, boolean estimated) {
    public static Figure of(double value) {
        return new Figure(value, value, value, 1, false);
    }

    /** Takes at least one sample. */
    public static Figure of(List<Double> samples) {
        List<Double> sorted = samples.stream().sorted().toList();
        int count = sorted.size();
        double median = (sorted.get((count - 1) / 2) + sorted.get(count / 2)) / 2;
        return new Figure(median, sorted.getFirst(), sorted.getLast(), count, false);
    }

    /** The estimate for that many times the work. */
    public Figure scaled(double factor) {
        return new Figure(median * factor, min * factor, max * factor, samples, estimated || factor != 1);
    }

    /** The ratio of the medians. Its spread runs from the worst pairing of samples to the best. */
    public Figure over(Figure other) {
        return new Figure(
                median / other.median,
                min / other.max,
                max / other.min,
                Math.min(samples, other.samples),
                estimated || other.estimated);
    }
}
