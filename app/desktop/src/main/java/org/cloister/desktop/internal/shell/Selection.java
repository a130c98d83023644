package org.cloister.desktop.internal.shell;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.scene.control.MultipleSelectionModel;

/** Keeps the user's selection in a list whose rows change under their hands. */
public final class Selection {
    /** JavaFX takes quadratic time to select rows one by one. */
    private static final int MOST_KEPT = 1000;

    private Selection() {}

    /** Runs what puts the rows in the list, then selects those with the key of a row that was selected. */
    public static <T> void keep(MultipleSelectionModel<T> model, List<T> rows, Function<T, ?> key, Runnable replace) {
        Set<?> kept = model.getSelectedIndices().size() > MOST_KEPT
                ? Set.of()
                : model.getSelectedItems().stream().map(key).collect(toSet());
        model.clearSelection();
        replace.run();
        if (!kept.isEmpty()) {
            IntStream.range(0, rows.size())
                    .filter(row -> kept.contains(key.apply(rows.get(row))))
                    .forEach(model::select);
        }
    }
}
