package org.cloister.team.internal.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An unbroken time for which someone held exactly these terms, by the administrators' clocks.
 *
 * @param until null if it has not ended
 * @param untilHeight that of the log entry which ended it, or {@link Long#MAX_VALUE}
 */
public record HoldingPeriod(
        Address address,
        Holding holding,
        Instant since,
        @Nullable Instant until,
        long untilHeight) {}
