package org.cloister.bench.internal.groups;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.cloister.bench.internal.Benchmark;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Results;
import org.cloister.bench.internal.Row;
import org.cloister.bench.internal.Settings;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.bench.internal.Unit;
import org.cloister.crypto.CloisterException;

/** Each operation on a group by itself, over a grid of group and partition sizes, beside the hybrid baseline. */
public final class GroupsBenchmark implements Benchmark {
    private static final List<Integer> USUAL_SIZES = List.of(1000, 10_000, 100_000, 1_000_000);
    private static final List<Integer> USUAL_PARTITIONS = List.of(250, 1000, 2000, 4000);
    private static final int LARGEST_GROUP = 4_000_000;

    /** Without {@code --full}, the largest group for the baseline, and for partition sizes that nobody asked for. */
    private static final int SAMPLE = 100_000;

    /** What does not grow with the baseline's group. */
    private static final Set<Measure> FLAT =
            Set.of(Measure.ADD, Measure.DECRYPT, Measure.COLD_READS, Measure.ENCLAVE_HEAP);

    private static final int WARM_UP = 300;
    private static final int CHANGES = 25;
    private static final int REWRITES = 3;
    private static final int COMMANDS = 3;

    private final List<Integer> sizes;
    private final List<Scheme> fixed;
    private final boolean partitionsNamed;
    private final int sample;

    /** An empty list stands for the usual sizes. Partitions that follow the group's size are always measured. */
    public GroupsBenchmark(List<Integer> members, List<Integer> partitions) throws CloisterException {
        this(members, partitions, SAMPLE);
    }

    GroupsBenchmark(List<Integer> members, List<Integer> partitions, int sample) throws CloisterException {
        for (int size : members) {
            if (size < 2 || size > LARGEST_GROUP) {
                throw CloisterException.invalidInput(
                        "--members cannot be " + size + ". Give sizes from 2 to " + LARGEST_GROUP + ".");
            }
        }
        this.sizes = members.isEmpty()
                ? USUAL_SIZES
                : members.stream().distinct().sorted().toList();
        this.partitionsNamed = !partitions.isEmpty();
        this.fixed = Scheme.fixed(partitionsNamed ? partitions : USUAL_PARTITIONS);
        this.sample = sample;
    }

    @Override
    public Results run(Settings settings) throws IOException {
        try (Lab lab = new Lab(settings)) {
            String engine = "Measured on the " + lab.engine().kind() + " engine, in " + settings.dir() + ".";
            settings.progress().accept("Warming up");
            churn(lab, Scheme.ADAPTIVE, Math.min(WARM_UP, sizes.getLast()), Math.min(WARM_UP, sizes.getLast()));
            List<Row> rows = new ArrayList<>(Bootstrap.measure(lab));
            Findings findings = measureGrid(lab);
            rows.addAll(findings.rows());
            List<String> notes = new ArrayList<>(List.of(engine));
            if (!settings.full() && sizes.getLast() > sample) {
                notes.add("Estimates for hybrid are scaled from " + Unit.COUNT.format(sample)
                        + " members. --full measures them.");
            }
            return new Results(rows, findings.targets(), findings.plots(sizes, fixed), notes);
        }
    }

    private Findings measureGrid(Lab lab) throws IOException {
        boolean full = lab.settings().full();
        Findings findings = new Findings();
        Map<Integer, Map<Measure, Figure>> baselines = new HashMap<>();
        for (int size : sizes) {
            measure(lab, Scheme.ADAPTIVE, size)
                    .forEach((measure, figure) -> findings.put(measure, Scheme.ADAPTIVE, size, figure));
            int measured = full ? size : Math.min(size, sample);
            if (!baselines.containsKey(measured)) {
                baselines.put(measured, measure(lab, Scheme.HYBRID, measured));
            }
            Objects.requireNonNull(baselines.get(measured))
                    .forEach((measure, figure) ->
                            findings.put(measure, Scheme.HYBRID, size, estimate(measure, figure, measured, size)));
            for (Scheme scheme : fixed) {
                if (scheme.partition() <= size && (full || partitionsNamed || size <= sample)) {
                    measure(lab, scheme, size)
                            .forEach((measure, figure) -> findings.put(measure, scheme, size, figure));
                }
            }
        }
        // In a larger group the reader's partition might be the odd one at the end.
        for (Scheme scheme : fixed) {
            lab.settings().progress().accept("Decrypting in " + scheme.label());
            Figure decrypt = churn(lab, scheme, scheme.partition(), CHANGES).get(Measure.DECRYPT);
            findings.put(Measure.DECRYPT, scheme, scheme.partition(), Objects.requireNonNull(decrypt));
        }
        return findings;
    }

    private static Map<Measure, Figure> measure(Lab lab, Scheme scheme, int size) throws IOException {
        lab.settings().progress().accept(Unit.COUNT.format(size) + " members, " + scheme.label());
        try (Subject subject = scheme.open(lab)) {
            Trial trial = new Trial(lab, subject, size);
            trial.create(REWRITES);
            trial.churn(CHANGES);
            trial.rotate(scheme.equals(Scheme.HYBRID) ? 1 : REWRITES);
            trial.unlockFromCold();
            Checks.visit(subject, new Stopwatch());
            if (subject instanceof CloisterGroup group && !scheme.isFixed()) {
                trial.runCommands(group.name(), COMMANDS);
            }
            return trial.figures();
        }
    }

    private static Map<Measure, Figure> churn(Lab lab, Scheme scheme, int size, int times) throws IOException {
        try (Subject subject = scheme.open(lab)) {
            Trial trial = new Trial(lab, subject, size);
            trial.create(1);
            trial.churn(times);
            return trial.figures();
        }
    }

    private static Figure estimate(Measure measure, Figure figure, int measured, int size) {
        return FLAT.contains(measure)
                ? new Figure(figure.median(), figure.min(), figure.max(), figure.samples(), measured != size)
                : figure.scaled((double) size / measured);
    }
}
