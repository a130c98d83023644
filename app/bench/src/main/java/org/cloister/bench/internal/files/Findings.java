package org.cloister.bench.internal.files;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cloister.bench.internal.BarPlot;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Plot;
import org.cloister.bench.internal.Results;
import org.cloister.bench.internal.Row;
import org.cloister.bench.internal.Unit;
import org.jspecify.annotations.Nullable;

/** The samples so far, and the rows and plots that they make. */
final class Findings {
    private record Cell(Part part, Measure measure, Subject subject) {}

    private record Samples(Load load, List<Double> values) {}

    private final Map<Cell, Samples> cells =
            new TreeMap<>(comparing(Cell::part).thenComparing(Cell::measure).thenComparing(Cell::subject));
    private final List<Row> gaps = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    void add(Part part, Subject subject, Load load, Map<Measure, Double> round) {
        round.forEach((measure, value) -> cells.computeIfAbsent(
                        new Cell(part, measure, subject), _ -> new Samples(load, new ArrayList<>()))
                .values()
                .add(value));
    }

    void missing(Part part, Subject subject, String why) {
        gaps.add(new Row(part.toString(), subject.label(), why, Unit.COUNT, null));
    }

    void note(String note) {
        notes.add(note);
    }

    @Nullable
    Figure figure(Part part, Measure measure, Subject subject) {
        Samples samples = cells.get(new Cell(part, measure, subject));
        return samples == null ? null : Figure.of(samples.values());
    }

    Results results() {
        List<Row> rows = new ArrayList<>();
        cells.forEach((cell, samples) -> rows.add(new Row(
                cell.part() + " " + cell.measure(),
                switch (cell.measure()) {
                    case BARE_JVM -> "java";
                    case HELP -> "cloister";
                    default -> cell.subject().label();
                },
                samples.load().describe(cell.measure()),
                cell.measure().unit,
                Figure.of(samples.values()))));
        rows.addAll(gaps);
        return new Results(rows, new Targets(this).all(), plots(), notes);
    }

    private List<Plot> plots() {
        List<Plot> plots = new ArrayList<>();
        plot(plots, Part.PROCESS, "large", "A large file, by whole processes", Measure.PUT, Measure.GET);
        for (Part part : List.of(Part.LIBRARY, Part.MOUNT)) {
            String how = part == Part.MOUNT ? ", through a mount" : ", in process";
            plot(plots, part, "large", "A large file" + how, Measure.WRITE, Measure.READ);
            plot(plots, part, "random", "4 KiB at random" + how, Measure.RANDOM_READ, Measure.RANDOM_WRITE);
            plot(
                    plots,
                    part,
                    "small",
                    "Small files" + how,
                    Measure.SMALL_CREATE,
                    Measure.SMALL_LIST,
                    Measure.SMALL_READ,
                    Measure.SMALL_DELETE);
        }
        return plots;
    }

    /** A plain folder's cached reads would dwarf every other bar, so only the table has them. */
    private void plot(List<Plot> plots, Part part, String name, String title, Measure... measures) {
        List<Map.Entry<Cell, Samples>> bars = cells.entrySet().stream()
                .filter(bar -> bar.getKey().part() == part
                        && List.of(measures).contains(bar.getKey().measure())
                        && (bar.getKey().subject() != Subject.PLAIN || part == Part.PROCESS))
                .toList();
        if (!bars.isEmpty()) {
            BarPlot plot = new BarPlot(title, measures[0].unit);
            for (var bar : bars) {
                Measure measure = bar.getKey().measure();
                plot.add(
                        measure + ", " + bar.getValue().load().describe(measure),
                        bar.getKey().subject().label(),
                        Figure.of(bar.getValue().values()));
            }
            plots.add(plot.draw("files-" + part + "-" + name));
        }
    }
}
