package org.cloister.bench;

/**
 * One measurement.
 *
 * @param measure what was done, such as {@code remove}
 * @param subject what did it, such as {@code cloister} or a baseline
 * @param setting the conditions, such as {@code members=1000 partition=250}; perhaps empty
 */
public record Row(String measure, String subject, String setting, Unit unit, Figure figure) {}
