package org.cloister.bench.internal.groups;

import static org.cloister.bench.internal.groups.Scheme.ADAPTIVE;
import static org.cloister.bench.internal.groups.Scheme.HYBRID;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.LinePlot;
import org.cloister.bench.internal.Plot;
import org.cloister.bench.internal.Row;
import org.cloister.bench.internal.Target;
import org.cloister.bench.internal.Unit;
import org.jspecify.annotations.Nullable;

/** The figures of all trials, and the rows, targets and plots that follow from them. */
final class Findings {
    private static final int THOUSAND = 1000;
    private static final int MILLION = 1_000_000;

    private static final Map<Measure, String> PLOTTED = new EnumMap<>(Map.of(
            Measure.CREATE, "Creating a group",
            Measure.ADD, "Adding a member",
            Measure.REMOVE, "Removing a member",
            Measure.ROTATE, "Renewing every key",
            Measure.DECRYPT, "Getting a new group key, as a member",
            Measure.METADATA, "A group's metadata, without its list of members"));

    private record Cell(Scheme scheme, int members) {}

    private final Map<Measure, Map<Cell, Figure>> figures = new EnumMap<>(Measure.class);

    /** The first figure of its kind stands. */
    void put(Measure measure, Scheme scheme, int members, Figure figure) {
        figures.computeIfAbsent(measure, _ -> new LinkedHashMap<>()).putIfAbsent(new Cell(scheme, members), figure);
    }

    List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        figures.forEach((measure, cells) -> cells.forEach((cell, figure) -> rows.add(new Row(
                measure.title,
                cell.scheme.subject(),
                cell.scheme.setting("members=" + cell.members),
                measure.unit,
                figure))));
        return rows;
    }

    List<Target> targets() {
        return List.of(
                Target.atLeast("Remove one of 1,000,000, against hybrid", Unit.TIMES, 4000, lead(Measure.REMOVE)),
                Target.atLeast("Create 1,000,000, against hybrid", Unit.TIMES, 20, lead(Measure.CREATE)),
                Target.atMost("Bytes that the removal stores", Unit.BYTES, 200e3, atMillion(Measure.REMOVE_STORES)),
                Target.atMost("Bytes that a cold member reads", Unit.BYTES, 1e6, atMillion(Measure.COLD_READS)),
                Target.atMost(
                        "Decrypt at 4,000, against 1,000",
                        Unit.TIMES,
                        4.5,
                        ratio(decryptIn(4 * THOUSAND), decryptIn(THOUSAND))),
                Target.atMost(
                        "group remove at 1,000,000, against 1,000",
                        Unit.TIMES,
                        1.5,
                        ratio(atMillion(Measure.PROCESS_REMOVE), get(Measure.PROCESS_REMOVE, ADAPTIVE, THOUSAND))),
                Target.atMost("Memory to create 1,000,000", Unit.BYTES, 1e9, atMillion(Measure.PROCESS_MEMORY)),
                Target.atMost("The enclave's heap for that", Unit.BYTES, 64e6, atMillion(Measure.ENCLAVE_HEAP)));
    }

    /** Plots these sizes of group, and for these schemes a group that fills one partition. */
    List<Plot> plots(List<Integer> sizes, List<Scheme> fixed) {
        List<Plot> plots = new ArrayList<>();
        PLOTTED.forEach((measure, title) -> {
            LinePlot plot = new LinePlot(title, "members", measure.unit);
            figures.getOrDefault(measure, Map.of()).forEach((cell, figure) -> {
                if (sizes.contains(cell.members) && get(Measure.CREATE, cell.scheme, cell.members) != null) {
                    plot.add(cell.scheme.label(), cell.members, figure);
                }
            });
            plots.add(plot.draw("groups-" + measure.name().toLowerCase(Locale.ROOT)));
        });
        LinePlot plot = new LinePlot("Getting a new group key, by the partition's size", "members", Unit.SECONDS);
        for (Scheme scheme : fixed) {
            Figure figure = decryptIn(scheme.partition());
            if (figure != null) {
                plot.add(scheme.subject(), scheme.partition(), figure);
            }
        }
        plots.add(plot.draw("groups-decrypt-partition"));
        return plots;
    }

    private @Nullable Figure lead(Measure measure) {
        return ratio(get(measure, HYBRID, MILLION), atMillion(measure));
    }

    private @Nullable Figure atMillion(Measure measure) {
        return get(measure, ADAPTIVE, MILLION);
    }

    private @Nullable Figure decryptIn(int partition) {
        return get(Measure.DECRYPT, Scheme.cloister(partition), partition);
    }

    private @Nullable Figure get(Measure measure, Scheme scheme, int members) {
        return figures.getOrDefault(measure, Map.of()).get(new Cell(scheme, members));
    }

    private static @Nullable Figure ratio(@Nullable Figure over, @Nullable Figure under) {
        return over == null || under == null ? null : over.over(under);
    }
}
