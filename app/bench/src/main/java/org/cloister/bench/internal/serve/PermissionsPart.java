package org.cloister.bench.internal.serve;

import com.google.common.io.Closer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.cloister.bench.internal.BarPlot;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Table;
import org.cloister.bench.internal.Target;
import org.cloister.bench.internal.Unit;

/** Changes of permission and of membership, among one group and among many, in turn. */
final class PermissionsPart {
    private static final String READ = "read under permissions";
    private static final int CHANGES_A_ROUND = 10;
    private static final int READS_A_CHANGE = 10;
    /** What counts as the same. */
    private static final double SAME = 1.2;

    private final Lab lab;
    private final Plan plan;
    private final Table table;
    /** By measure, and then by the number of groups. */
    private final Map<String, Map<Integer, List<Double>>> samples = new LinkedHashMap<>();

    PermissionsPart(Lab lab, Plan plan, Table table) {
        this.lab = lab;
        this.plan = plan;
        this.table = table;
    }

    void measure() throws IOException {
        try (Closer closer = Closer.create()) {
            Map<Integer, Crowd> crowds = new TreeMap<>();
            for (int groups : new TreeSet<>(List.of(1, plan.groups()))) {
                lab.announce("permissions, " + setting(groups));
                crowds.put(groups, new Crowd(lab, groups, closer));
            }
            sample(crowds);
            samples.clear(); // Those warmed up.
            sample(crowds);
        }
        BarPlot plot = new BarPlot("Changing who may write", Unit.SECONDS);
        samples.forEach((measure, byGroups) -> {
            byGroups.forEach((groups, seconds) -> {
                table.add(measure, Subject.CLOISTER.toString(), setting(groups), Unit.SECONDS, Figure.of(seconds));
                plot.add(measure, setting(groups), Figure.of(Figure.of(seconds).median()));
            });
            if (!measure.equals(READ)) {
                judge(measure);
            }
        });
        table.add(plot.draw("serve-permissions"));
    }

    private void sample(Map<Integer, Crowd> crowds) throws IOException {
        for (int i = 0; i < CHANGES_A_ROUND * plan.rounds(); i++) {
            for (Map.Entry<Integer, Crowd> crowd : crowds.entrySet()) {
                crowd.getValue().round().forEach((measure, seconds) -> add(measure, crowd.getKey(), seconds));
                for (int read = 0; read < READS_A_CHANGE; read++) {
                    add(READ, crowd.getKey(), crowd.getValue().read());
                }
            }
        }
    }

    private void add(String measure, int groups, double seconds) {
        samples.computeIfAbsent(measure, _ -> new TreeMap<>())
                .computeIfAbsent(groups, _ -> new ArrayList<>())
                .add(seconds);
    }

    private void judge(String measure) {
        String subject = Subject.CLOISTER.toString();
        Figure ratio = Table.ratio(
                table.figure(measure, subject, setting(Plan.GROUPS)), table.figure(measure, subject, setting(1)));
        table.add(Target.atMost("time to " + measure + ", 1,000 groups against 1", Unit.TIMES, SAME, ratio));
    }

    private static String setting(int groups) {
        return "groups=" + groups;
    }
}
