package org.cloister.e2e.docs;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Commands that no tour runs, from the table in the tours' README. In both patterns, "…" stands for any text. */
record Excuse(String page, String command, String reason) {
    static List<Excuse> all() {
        return Page.read(Tour.FOLDER.resolve("README.md")).rowsUnder("Page").stream()
                .flatMap(row -> Page.code(row.get(1)).stream()
                        .map(command -> new Excuse(Page.text(row.get(0)), command, Page.text(row.get(2)))))
                .toList();
    }

    boolean covers(Step step) {
        return matches(page + ":…", step.place()) && matches(command, step.command());
    }

    private static boolean matches(String pattern, String text) {
        return text.matches(
                Stream.of(pattern.split("…", -1)).map(Pattern::quote).collect(joining(".*", "(?s)", "")));
    }
}
