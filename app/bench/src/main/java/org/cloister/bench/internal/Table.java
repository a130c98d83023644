package org.cloister.bench.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Results as they come in. A figure is found again by its row's measure, subject and setting. */
public final class Table {
    private final List<Row> rows = new ArrayList<>();
    private final List<Target> targets = new ArrayList<>();
    private final List<Plot> plots = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** With no figure, the setting says why. */
    public void add(String measure, String subject, String setting, Unit unit, @Nullable Figure figure) {
        rows.add(new Row(measure, subject, setting, unit, figure));
    }

    public void add(Target target) {
        targets.add(target);
    }

    public void add(Plot plot) {
        plots.add(plot);
    }

    public void add(Results results) {
        rows.addAll(results.rows());
        targets.addAll(results.targets());
        plots.addAll(results.plots());
        notes.addAll(results.notes());
    }

    public void note(String note) {
        notes.add(note);
    }

    /** Null if it was not measured. */
    public @Nullable Figure figure(String measure, String subject, String setting) {
        for (Row row : rows) {
            if (List.of(row.measure(), row.subject(), row.setting()).equals(List.of(measure, subject, setting))) {
                return row.figure();
            }
        }
        return null;
    }

    /** Null unless both were measured. */
    public static @Nullable Figure ratio(@Nullable Figure ours, @Nullable Figure theirs) {
        return ours == null || theirs == null ? null : ours.over(theirs);
    }

    public Results results() {
        return new Results(rows, targets, plots, notes);
    }
}
