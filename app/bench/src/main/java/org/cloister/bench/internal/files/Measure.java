package org.cloister.bench.internal.files;

import java.util.Locale;
import org.cloister.bench.internal.Unit;

/** What is measured, in the order of the table. */
enum Measure {
    PUT(Unit.BYTES_PER_SECOND),
    GET(Unit.BYTES_PER_SECOND),
    WRITE(Unit.BYTES_PER_SECOND),
    READ(Unit.BYTES_PER_SECOND),
    RANDOM_READ(Unit.PER_SECOND),
    RANDOM_WRITE(Unit.PER_SECOND),
    SMALL_CREATE(Unit.PER_SECOND),
    SMALL_LIST(Unit.PER_SECOND),
    SMALL_READ(Unit.PER_SECOND),
    SMALL_DELETE(Unit.PER_SECOND),
    /** Files taken through all four of the steps above. */
    SMALL_FILES(Unit.PER_SECOND),
    MEMORY(Unit.BYTES),
    MEMORY_GROWTH(Unit.TIMES),
    BARE_JVM(Unit.SECONDS),
    HELP(Unit.SECONDS),
    INFO(Unit.SECONDS),
    LS(Unit.SECONDS);

    final Unit unit;

    Measure(Unit unit) {
        this.unit = unit;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
