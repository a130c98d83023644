package org.cloister.bench.internal;

import org.jspecify.annotations.Nullable;

/**
 * A goal, and how a run stood to it.
 *
 * @param isCeiling whether the figure must stay at or under the goal, rather than reach it
 * @param figure null if the run did not measure it
 */
public record Target(
        String name,
        Unit unit,
        boolean isCeiling,
        double goal,
        @Nullable Figure figure) {
    public static Target atLeast(String name, Unit unit, double goal, @Nullable Figure figure) {
        return new Target(name, unit, false, goal, figure);
    }

    public static Target atMost(String name, Unit unit, double goal, @Nullable Figure figure) {
        return new Target(name, unit, true, goal, figure);
    }

    /** By the median: {@code met}, {@code missed} or {@code not measured}. */
    public String verdict() {
        if (figure == null) {
            return "not measured";
        }
        return (isCeiling ? figure.median() <= goal : figure.median() >= goal) ? "met" : "missed";
    }
}
