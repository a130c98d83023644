package org.cloister.cli.internal.bench;

import java.util.ArrayList;
import java.util.List;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Results;
import org.cloister.bench.internal.Row;
import org.cloister.bench.internal.Target;
import org.cloister.bench.internal.Unit;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.jspecify.annotations.Nullable;

/** A benchmark's results as two tables, and the same rows as JSON. A missed target is a result, not a failure. */
final class BenchReports {
    private BenchReports() {}

    static Report of(Results results) {
        Report report = new Report(new Json()
                .with("rows", results.rows().stream().map(BenchReports::json).toList())
                .with(
                        "targets",
                        results.targets().stream().map(BenchReports::json).toList())
                .with("notes", results.notes()));
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("MEASURE", "SUBJECT", "SETTING", "MEDIAN", "SPREAD"));
        results.rows().forEach(row -> rows.add(cells(row)));
        report.table(rows);
        if (!results.targets().isEmpty()) {
            List<List<String>> targets = new ArrayList<>();
            targets.add(List.of("TARGET", "GOAL", "MEDIAN", "VERDICT"));
            results.targets().forEach(target -> targets.add(cells(target)));
            report.line("").table(targets);
        }
        if (!results.notes().isEmpty()) {
            report.line("");
            results.notes().forEach(report::line);
        }
        return report;
    }

    private static List<String> cells(Row row) {
        Figure figure = row.figure();
        Unit unit = row.unit();
        if (figure == null) {
            return List.of(row.measure(), row.subject(), row.setting(), "not measured", "");
        }
        String spread = figure.samples() == 1
                ? ""
                : unit.format(figure.min()) + " to " + unit.format(figure.max()) + " in " + figure.samples();
        return List.of(row.measure(), row.subject(), row.setting(), median(unit, figure), spread);
    }

    private static List<String> cells(Target target) {
        String goal = target.unit().format(target.goal()) + (target.isCeiling() ? " or less" : " or more");
        return List.of(target.name(), goal, median(target.unit(), target.figure()), target.verdict());
    }

    private static String median(Unit unit, @Nullable Figure figure) {
        return figure == null ? "" : unit.format(figure.median()) + (figure.estimated() ? " (estimated)" : "");
    }

    private static Json json(Row row) {
        return new Json()
                .with("measure", row.measure())
                .with("subject", row.subject())
                .with("setting", row.setting())
                .with("unit", row.unit().symbol())
                .with("figure", json(row.figure()));
    }

    private static Json json(Target target) {
        return new Json()
                .with("name", target.name())
                .with("unit", target.unit().symbol())
                .with("atLeast", target.isCeiling() ? null : target.goal())
                .with("atMost", target.isCeiling() ? target.goal() : null)
                .with("figure", json(target.figure()))
                .with("verdict", target.verdict());
    }

    private static @Nullable Json json(@Nullable Figure figure) {
        if (figure == null) {
            return null;
        }
        return new Json()
                .with("median", figure.median())
                .with("min", figure.min())
                .with("max", figure.max())
                .with("samples", figure.samples())
                .with("estimated", figure.estimated());
    }
}
