package org.cloister.bench.internal.groups;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cloister.bench.internal.BarPlot;
import org.cloister.bench.internal.Benchmark;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.LinePlot;
import org.cloister.bench.internal.Results;
import org.cloister.bench.internal.Row;
import org.cloister.bench.internal.Settings;
import org.cloister.bench.internal.Target;
import org.cloister.bench.internal.Unit;
import org.cloister.bench.internal.groups.Replay.Sampling;
import org.cloister.crypto.CloisterException;

/** Replays histories of membership, one change at a time, beside the hybrid baseline. */
public final class TraceBenchmark implements Benchmark {
    private static final String LINUX = "linux";
    private static final String MIX = "mix";
    private static final int WARM_UP = 500;

    /** The baseline's removals are slow, so its samples are smaller. */
    private record Plan(List<Integer> partitions, int stretches, int width, int hybridWidth) {}

    private static final Plan ONE_TRACE = new Plan(List.of(250, 1000, 2000), 20, 100, 50);
    private static final Plan ELEVEN_TRACES = new Plan(List.of(1000, 1500, 2000), 2, 50, 10);

    private final String source;
    private final Plan plan;
    private final List<Scheme> schemes = new ArrayList<>(List.of(Scheme.ADAPTIVE, Scheme.HYBRID));

    /**
     * Plans a run.
     *
     * @param source {@code linux}, {@code mix}, or a trace's file
     * @param partitions the fixed sizes to try as well; empty for the usual ones
     */
    public TraceBenchmark(String source, List<Integer> partitions) throws CloisterException {
        this.source = source;
        this.plan = source.equals(MIX) ? ELEVEN_TRACES : ONE_TRACE;
        schemes.addAll(Scheme.fixed(partitions.isEmpty() ? plan.partitions() : partitions));
    }

    @Override
    public Results run(Settings settings) throws IOException {
        Results results = new Results(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        try (Lab lab = new Lab(settings)) {
            results.notes().add("Measured on the " + lab.engine().kind() + " engine, in " + settings.dir() + ".");
            switch (source) {
                case MIX -> runMix(lab, results);
                case LINUX -> runOne(lab, TraceMaker.linux(settings.seed()), results);
                default -> runOne(lab, Trace.read(Path.of(source)), results);
            }
        }
        if (results.rows().stream()
                .anyMatch(row -> row.figure() != null && row.figure().estimated())) {
            results.notes()
                    .add("Estimates are scaled from " + plan.stretches() + " evenly spaced runs of up to "
                            + plan.width() + " changes (" + plan.hybridWidth()
                            + " for hybrid). --full replays every change.");
        }
        return results;
    }

    private void runOne(Lab lab, Trace trace, Results results) throws IOException {
        warmUp(lab, trace);
        Map<Scheme, Replay> replays = replay(lab, trace, results.rows());
        String changes = Unit.COUNT.format(trace.steps().size()) + " changes";
        String shape = changes + ", " + Unit.COUNT.format(trace.peak()) + " members at the peak";
        results.notes().add("The trace has " + shape + ".");
        BarPlot totals = new BarPlot("The administrator's time for " + trace.name(), Unit.SECONDS);
        BarPlot decrypts = new BarPlot("Getting a new group key during " + trace.name(), Unit.SECONDS);
        replays.forEach((scheme, replay) -> {
            totals.add(shape, scheme.label(), replay.total());
            decrypts.add(shape, scheme.label(), replay.decrypt());
        });
        String name = source.equals(LINUX) ? "trace-linux" : "trace-file";
        results.plots().addAll(List.of(totals.draw(name), decrypts.draw(name + "-decrypt")));
        if (source.equals(LINUX)) {
            Figure lead = Objects.requireNonNull(replays.get(Scheme.HYBRID))
                    .total()
                    .over(Objects.requireNonNull(replays.get(Scheme.ADAPTIVE)).total());
            results.targets().add(Target.atLeast("Linux-shaped trace, against hybrid", Unit.TIMES, 12, lead));
        }
    }

    private void runMix(Lab lab, Results results) throws IOException {
        warmUp(lab, TraceMaker.linux(lab.settings().seed()));
        LinePlot plot = new LinePlot("The administrator's time for 10,000 changes", "removals, %", Unit.SECONDS);
        for (int percent = 0; percent <= 100; percent += 10) {
            Trace trace = TraceMaker.mix(lab.settings().seed(), percent);
            for (var replay : replay(lab, trace, results.rows()).entrySet()) {
                plot.add(replay.getKey().label(), percent, replay.getValue().total());
            }
        }
        results.plots().add(plot.draw("trace-mix"));
        results.notes().add("Each trace starts with 10,000 members, and is named for its percentage of removals.");
    }

    private Map<Scheme, Replay> replay(Lab lab, Trace trace, List<Row> rows) throws IOException {
        Map<Scheme, Replay> replays = new LinkedHashMap<>();
        for (Scheme scheme : schemes) {
            String of = source.equals(MIX) ? trace.name() : "the trace";
            lab.settings().progress().accept("Replaying " + of + ", " + scheme.label());
            int width = scheme.equals(Scheme.HYBRID) ? plan.hybridWidth() : plan.width();
            Sampling sampling = new Sampling(plan.stretches(), lab.settings().full() ? Integer.MAX_VALUE : width);
            Replay replay = replay(lab, trace, scheme, sampling);
            String setting = scheme.setting("trace=" + trace.name());
            rows.add(new Row("replay", scheme.subject(), setting, Unit.SECONDS, replay.total()));
            rows.add(new Row("decrypt", scheme.subject(), setting, Unit.SECONDS, replay.decrypt()));
            replays.put(scheme, replay);
        }
        return replays;
    }

    private static void warmUp(Lab lab, Trace trace) throws IOException {
        lab.settings().progress().accept("Warming up");
        replay(lab, trace, Scheme.ADAPTIVE, new Sampling(1, WARM_UP));
    }

    private static Replay replay(Lab lab, Trace trace, Scheme scheme, Sampling sampling) throws IOException {
        try (Subject subject = scheme.open(lab)) {
            return Replay.of(trace, subject, sampling, new People(lab.settings().seed()));
        }
    }
}
