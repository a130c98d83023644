package org.cloister.team.internal.model;

import java.time.Instant;
import java.util.Locale;
import org.cloister.crypto.EngineKind;
import org.jspecify.annotations.Nullable;

/**
 * A request for a copy of the authority, and how far it has come. Until it is approved, anyone may have written it.
 *
 * @param administrator the name under which the copy's changes will be logged
 * @param code only for this profile's own request: others must hear it from the person who asks
 */
public record Replication(
        String administrator,
        Instant requested,
        EngineKind engine,
        Stage stage,
        @Nullable Code code) {

    /** The last step that was taken. */
    public enum Stage {
        REQUESTED,
        APPROVED,
        SENT,
        ACCEPTED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
