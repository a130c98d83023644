package org.cloister.bench.internal.files;

import static org.cloister.bench.internal.files.Subject.CRYPTOFS;
import static org.cloister.bench.internal.files.Subject.GOCRYPTFS;
import static org.cloister.bench.internal.files.Subject.RCLONE;
import static org.cloister.bench.internal.files.Subject.SIMULATION;
import static org.cloister.bench.internal.files.Subject.SOFTWARE;
import static org.cloister.bench.internal.files.Subject.V1;

import java.util.ArrayList;
import java.util.List;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Target;
import org.cloister.bench.internal.Unit;
import org.jspecify.annotations.Nullable;

/** What Cloister sets out to reach with files. Most are ratios of speed. */
final class Targets {
    private static final double MOUNT_BYTES = 300e6;
    /** What counts as flat. A mount goes on compiling code, whatever the size of its files. */
    private static final double FLAT = 1.2;

    private final Findings findings;
    private final List<Target> targets = new ArrayList<>();

    Targets(Findings findings) {
        this.findings = findings;
    }

    List<Target> all() {
        speed(2, SOFTWARE, CRYPTOFS, Part.PROCESS, Measure.PUT, Measure.GET);
        speed(1, SOFTWARE, RCLONE, Part.PROCESS, Measure.PUT, Measure.GET);
        speed(1, SOFTWARE, GOCRYPTFS, Part.MOUNT, Measure.WRITE, Measure.READ);
        speed(2, SOFTWARE, CRYPTOFS, Part.MOUNT, Measure.SMALL_FILES);
        speed(1, SOFTWARE, GOCRYPTFS, Part.MOUNT, Measure.SMALL_FILES);
        sequential(0.6, SIMULATION, SOFTWARE);
        sequential(0.9, V1, CRYPTOFS);
        speed(0.9, V1, CRYPTOFS, Part.LIBRARY, Measure.SMALL_FILES);
        speed(0.9, V1, CRYPTOFS, Part.MOUNT, Measure.SMALL_FILES);
        Figure help = ratio(
                findings.figure(Part.START, Measure.HELP, SOFTWARE),
                findings.figure(Part.START, Measure.BARE_JVM, Subject.PLAIN));
        targets.add(Target.atMost("time of `cloister --help`, against a bare JVM", Unit.TIMES, 5, help));
        mountAtMost("memory of a busy mount", Measure.MEMORY, MOUNT_BYTES);
        mountAtMost("its growth with a file " + Load.GROWTH + " times as large", Measure.MEMORY_GROWTH, FLAT);
        return targets;
    }

    private void sequential(double goal, Subject subject, Subject peer) {
        speed(goal, subject, peer, Part.PROCESS, Measure.PUT, Measure.GET);
        speed(goal, subject, peer, Part.LIBRARY, Measure.WRITE, Measure.READ);
        speed(goal, subject, peer, Part.MOUNT, Measure.WRITE, Measure.READ);
    }

    private void speed(double goal, Subject subject, Subject peer, Part part, Measure... measures) {
        for (Measure measure : measures) {
            targets.add(Target.atLeast(
                    part + " " + measure + ", " + subject.label() + " against " + peer.label(),
                    Unit.TIMES,
                    goal,
                    ratio(findings.figure(part, measure, subject), findings.figure(part, measure, peer))));
        }
    }

    private void mountAtMost(String name, Measure measure, double goal) {
        targets.add(Target.atMost(name, measure.unit, goal, findings.figure(Part.MOUNT, measure, SOFTWARE)));
    }

    private static @Nullable Figure ratio(@Nullable Figure ours, @Nullable Figure theirs) {
        return ours == null || theirs == null ? null : ours.over(theirs);
    }
}
