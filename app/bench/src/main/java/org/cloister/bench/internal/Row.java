package org.cloister.bench.internal;

import org.jspecify.annotations.Nullable;

/**
 * One measurement.
 *
 * @param measure what was done, such as {@code remove}
 * @param subject what did it, such as {@code cloister} or a baseline
 * @param setting the conditions, such as {@code members=1000 partition=250}; perhaps empty
 * @param figure null if it cannot be measured here, and then the setting says why
 */
public record Row(
        String measure,
        String subject,
        String setting,
        Unit unit,
        @Nullable Figure figure) {}
