package org.cloister.bench.internal.policy;

import static org.cloister.bench.internal.policy.KeysPart.IN_PAIRINGS;
import static org.cloister.bench.internal.policy.KeysPart.KEY;
import static org.cloister.bench.internal.policy.KeysPart.SEAL;
import static org.cloister.bench.internal.policy.KeysPart.UNSEAL;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.LinePlot;
import org.cloister.bench.internal.Table;
import org.cloister.bench.internal.Target;
import org.cloister.bench.internal.Unit;
import org.jspecify.annotations.Nullable;

/** The targets and plots that follow from a table's rows. */
final class Findings {
    private static final long TARGET_PAYLOAD = 100_000_000;
    /** More ticks than this would run into each other. */
    private static final int MOST_TICKS = 10;

    private final Table table;
    private final Plan plan;
    private final String engine;
    private final List<String> subjects;

    Findings(Table table, Plan plan, String engine) {
        this.table = table;
        this.plan = plan;
        this.engine = engine;
        this.subjects = List.of(engine, SmallDevice.SUBJECT);
    }

    void addTargets() {
        for (Scheme scheme : Scheme.values()) {
            pairings(scheme.measure(KEY), 4);
            pairings(scheme.measure(SEAL), 7);
            pairings(scheme.measure(UNSEAL), 10);
        }
        String size = PayloadsPart.setting(TARGET_PAYLOAD);
        Figure againstPut =
                Table.ratio(table.figure(PayloadsPart.SEAL, engine, size), table.figure(PutRival.PUT, engine, size));
        table.add(Target.atMost("time to seal 100 MB, against put", Unit.TIMES, 1, againstPut));
        for (String subject : subjects) {
            table.add(Target.atMost("slowest piece of the stream, " + subject, Unit.SECONDS, 1, slowest(subject)));
        }
    }

    void addPlots() {
        Map<Long, String> counts = new TreeMap<>();
        plan.counts().stream()
                .filter(count -> plan.counts().size() <= MOST_TICKS || PolicyBenchmark.USUAL_COUNTS.contains(count))
                .forEach(count -> counts.put((long) count, "all of " + count));
        for (Scheme scheme : Scheme.values()) {
            LinePlot plot = new LinePlot("One key, " + scheme, "attributes, all of them needed", Unit.SECONDS);
            draw(plot, "policy-" + scheme, scheme.measure(""), List.of(KEY, SEAL, UNSEAL), counts);
        }
        Map<Long, String> sizes = new TreeMap<>();
        plan.payloads().forEach(size -> sizes.put(size / 1000, PayloadsPart.setting(size)));
        LinePlot plot = new LinePlot("A file under 10 attributes, synced", "KB", Unit.SECONDS);
        draw(plot, "policy-payloads", "", List.of(PayloadsPart.SEAL, PayloadsPart.UNSEAL, PutRival.PUT), sizes);
    }

    private void pairings(String measure, int goal) {
        Figure figure = table.figure(measure + IN_PAIRINGS, engine, "all of 10");
        table.add(Target.atMost(measure + " with 10 attributes" + IN_PAIRINGS, Unit.TIMES, goal, figure));
    }

    private @Nullable Figure slowest(String subject) {
        Figure first = table.figure(LiveStream.FIRST, subject, LiveStream.SETTING);
        Figure later = table.figure(LiveStream.LATER, subject, LiveStream.SETTING);
        return first == null || later == null ? null : Figure.of(Math.max(first.max(), later.max()));
    }

    /** A line for each subject and step that was measured, and no plot if none was. */
    private void draw(LinePlot plot, String name, String prefix, List<String> steps, Map<Long, String> settings) {
        boolean hasPoint = false;
        for (String subject : subjects) {
            for (String step : steps) {
                for (Map.Entry<Long, String> setting : settings.entrySet()) {
                    Figure figure = table.figure(prefix + step, subject, setting.getValue());
                    if (figure != null) {
                        plot.add(step + ", " + subject, setting.getKey(), figure);
                        hasPoint = true;
                    }
                }
            }
        }
        if (hasPoint) {
            table.add(plot.draw(name));
        }
    }
}
