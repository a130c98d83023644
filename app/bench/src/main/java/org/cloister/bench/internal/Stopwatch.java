package org.cloister.bench.internal;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times work by the wall clock, and keeps the samples. No work starts once the thread has been interrupted. */
public final class Stopwatch {
    private final List<Double> samples = new ArrayList<>();

    public interface Work {
        void run() throws IOException;
    }

    public static void requireUninterrupted() throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException();
        }
    }

    public static double seconds(Work work) throws IOException {
        requireUninterrupted();
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    /** Times each step once a round, so that a slow spell hits them alike. The figures are in the steps' order. */
    public static <K> Map<K, Figure> inTurns(int rounds, Map<K, Work> steps) throws IOException {
        Map<K, Stopwatch> watches = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (Map.Entry<K, Work> step : steps.entrySet()) {
                watches.computeIfAbsent(step.getKey(), _ -> new Stopwatch()).time(step.getValue());
            }
        }
        Map<K, Figure> figures = new LinkedHashMap<>();
        watches.forEach((step, watch) -> figures.put(step, watch.figure()));
        return figures;
    }

    public void time(Work work) throws IOException {
        samples.add(seconds(work));
    }

    /** In seconds. Something must have been timed. */
    public Figure figure() {
        return Figure.of(samples);
    }
}
