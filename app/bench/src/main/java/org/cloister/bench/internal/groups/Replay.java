package org.cloister.bench.internal.groups;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.team.internal.model.Address;

/**
 * How a subject did on a trace.
 *
 * @param total the administrator's time for all the changes, each made by itself
 * @param decrypt a member's time to a new key, at points along the way
 */
record Replay(Figure total, Figure decrypt) {
    /** Cuts a trace into equal stretches, and times at most {@code width} changes in the middle of each. */
    record Sampling(int stretches, int width) {}

    static Replay of(Trace trace, Subject subject, Sampling sampling, People people) throws IOException {
        subject.prepare();
        subject.create(people.withReader(trace.founders()));
        List<Trace.Step> steps = trace.steps();
        int stretches = Math.min(sampling.stretches(), steps.size());
        Stopwatch decrypt = new Stopwatch();
        double seconds = 0;
        int timed = 0;
        int done = 0;
        for (long stretch = 0; stretch < stretches; stretch++) {
            int start = (int) (stretch * steps.size() / stretches);
            int length = (int) ((stretch + 1) * steps.size() / stretches) - start;
            int width = Math.min(sampling.width(), length);
            int from = start + (length - width) / 2;
            skip(steps.subList(done, from), subject, people);
            done = from + width;
            for (Trace.Step step : steps.subList(from, done)) {
                Address person = people.number(step.person());
                seconds += Stopwatch.seconds(step.adds() ? () -> subject.add(person) : () -> subject.remove(person));
            }
            timed += width;
            Checks.visit(subject, decrypt);
        }
        return new Replay(Figure.of(seconds).scaled((double) steps.size() / timed), decrypt.figure());
    }

    private static void skip(List<Trace.Step> steps, Subject subject, People people) throws IOException {
        Set<Address> joined = new HashSet<>();
        Set<Address> left = new HashSet<>();
        for (Trace.Step step : steps) {
            Address person = people.number(step.person());
            if (!(step.adds() ? left : joined).remove(person)) {
                (step.adds() ? joined : left).add(person);
            }
        }
        subject.skip(joined, left);
    }
}
