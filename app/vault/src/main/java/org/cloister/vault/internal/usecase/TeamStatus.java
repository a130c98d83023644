package org.cloister.vault.internal.usecase;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.cloister.crypto.EngineKind;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Oversight;
import org.cloister.team.internal.model.Replication;
import org.jspecify.annotations.Nullable;

/**
 * A team as one profile sees it.
 *
 * @param engine the one that its authority was set up on
 * @param protection a sentence on what the authority is, or is not, hidden from
 * @param certificate what the auditor has certified, if anything
 * @param device this profile's, if it has joined
 * @param entries the length of the log
 * @param obstacle why nobody can write by this copy of the team folder, if so
 */
public record TeamStatus(
        String name,
        Path folder,
        Code code,
        Instant created,
        EngineKind engine,
        boolean isProtected,
        String protection,
        @Nullable Attestation certificate,
        Survival survival,
        List<Replication> replications,
        Oversight oversight,
        boolean administers,
        boolean audits,
        @Nullable Device device,
        long entries,
        @Nullable String obstacle) {

    /** A profile's device in the team. */
    public record Device(Address address, Code code, Standing standing) {}

    /** Where a device stands. */
    public enum Standing {
        PENDING,
        ENROLLED,
        /** Its person was removed or reset. */
        VOIDED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
