package org.cloister.bench.internal;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import org.cloister.bench.Figure;

/** Times work by the wall clock, and keeps the samples. No work starts once the thread has been interrupted. */
public final class Stopwatch {
    private final List<Double> samples = new ArrayList<>();

    public interface Work {
        void run() throws IOException;
    }

    public static double seconds(Work work) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException();
        }
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    public void time(Work work) throws IOException {
        samples.add(seconds(work));
    }

    /** In seconds. Something must have been timed. */
    public Figure figure() {
        return Figure.of(samples);
    }
}
