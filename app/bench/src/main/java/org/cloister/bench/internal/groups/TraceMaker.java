package org.cloister.bench.internal.groups;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Makes up the traces of the IBBE-SGX paper. Everyone joins once, and who leaves is drawn at random. */
final class TraceMaker {
    private static final int LINUX_CHANGES = 43_468;
    private static final int LINUX_PEAK = 2803;
    private static final int MIX_CHANGES = 10_000;

    /** How far, in members, the size may stray from its curve. */
    private static final double SLACK = 20;

    private final SplittableRandom random;
    private final List<Integer> members;
    private final List<Trace.Step> steps = new ArrayList<>();
    private int joined;

    private TraceMaker(long seed, int founders) {
        this.random = new SplittableRandom(seed);
        this.members = new ArrayList<>(IntStream.range(0, founders).boxed().toList());
        this.joined = founders;
    }

    /**
     * The paper gives its trace's length and peak, and its rule: a first commit adds, and a last one removes. So the
     * group starts and ends empty. In between, its size here follows a parabola.
     */
    static Trace linux(long seed) {
        TraceMaker maker = new TraceMaker(seed, 0);
        // Each step changes the size by one, so an odd peak comes after an odd number of them.
        maker.walk(LINUX_CHANGES / 2 - 1, LINUX_PEAK);
        maker.walk(LINUX_CHANGES, 0);
        return new Trace("linux", 0, maker.steps);
    }

    /** Any ten steps in a row hold their share of removals. The group starts large enough for nothing else. */
    static Trace mix(long seed, int percent) {
        TraceMaker maker = new TraceMaker(seed, MIX_CHANGES);
        for (int step = 0; step < MIX_CHANGES; step++) {
            maker.step((step + 1) * percent / 100 == step * percent / 100);
        }
        return new Trace("mix-" + percent, MIX_CHANGES, maker.steps);
    }

    private void walk(int end, int sizeAtEnd) {
        while (steps.size() < end) {
            int size = members.size();
            double along = (double) steps.size() / LINUX_CHANGES;
            double lack = 4 * LINUX_PEAK * along * (1 - along) - size;
            if (Math.abs(sizeAtEnd - size) == end - steps.size()) {
                step(size < sizeAtEnd);
            } else {
                step(size == 0 || (size < LINUX_PEAK && random.nextDouble(-SLACK, SLACK) < lack));
            }
        }
    }

    private void step(boolean adds) {
        if (adds) {
            members.add(joined);
            steps.add(new Trace.Step(true, joined++));
        } else {
            Collections.swap(members, random.nextInt(members.size()), members.size() - 1);
            steps.add(new Trace.Step(false, members.removeLast()));
        }
    }
}
