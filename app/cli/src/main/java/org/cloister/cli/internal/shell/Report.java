package org.cloister.cli.internal.shell;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloister.vault.internal.model.Problem;
import org.jspecify.annotations.Nullable;

/** What a command has to say, both for scripts and for people. {@link Output} picks one, and makes it safe to show. */
public final class Report {
    private final Object json;
    private final List<String> lines = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private @Nullable Failure failure;

    public Report(Json json) {
        this.json = json;
    }

    public Report(List<?> json) {
        this.json = json;
    }

    /** Adds a line of the result, for standard output. */
    public Report line(String line) {
        lines.add(line);
        return this;
    }

    /** Adds lines whose cells are aligned in columns. */
    public Report table(List<List<String>> rows) {
        Map<Integer, Integer> widths = new HashMap<>();
        for (List<String> row : rows) {
            for (int column = 0; column < row.size() - 1; column++) {
                widths.merge(column, Text.printable(row.get(column)).length(), Math::max);
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < row.size() - 1; column++) {
                String cell = Text.printable(row.get(column));
                line.append(cell).repeat(' ', widths.getOrDefault(column, 0) - cell.length() + 2);
            }
            line(row.getLast().isEmpty() ? line.toString().stripTrailing() : line + row.getLast());
        }
        return this;
    }

    /** Adds a warning or a next step, for standard error. */
    public Report note(String note) {
        notes.add(note);
        return this;
    }

    public Report noteIf(boolean applies, String note) {
        return applies ? note(note) : this;
    }

    /** Names the entries that were passed over, and fails if there are any. */
    public Report problems(List<Problem> problems) {
        if (problems.size() > 1) {
            problems.forEach(problem -> note(problem.message()));
        }
        return Failure.of(problems).map(this::failing).orElse(this);
    }

    /** Fails with a partial result. If that is an object, it gets an {@code error}. */
    public Report failing(Failure why) {
        if (json instanceof Json object) {
            object.with("error", why.toJson());
        }
        return judging(why);
    }

    /** Fails without an {@code error} in the JSON: the command did its work, and its findings say it all. */
    Report judging(Failure why) {
        failure = why;
        return this;
    }

    Object json() {
        return json;
    }

    List<String> lines() {
        return lines;
    }

    List<String> notes() {
        return notes;
    }

    Optional<Failure> failure() {
        return Optional.ofNullable(failure);
    }
}
