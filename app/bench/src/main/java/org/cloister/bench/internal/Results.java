package org.cloister.bench.internal;

import java.util.List;

/**
 * All that a benchmark found.
 *
 * @param notes what a reader needs in order to judge the figures, such as the engine, or a baseline that is absent
 */
public record Results(List<Row> rows, List<Target> targets, List<Plot> plots, List<String> notes) {}
