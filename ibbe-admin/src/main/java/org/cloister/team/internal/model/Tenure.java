package org.cloister.team.internal.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An unbroken time for which someone was in a group, or had a device, by the administrators' clocks.
 *
 * @param until null if it has not ended
 */
public record Tenure(
        Address address, Instant since, @Nullable Instant until) {}
