package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.trust.TrustFolder;
import org.cloister.vault.internal.profile.BackupNote;
import org.jspecify.annotations.Nullable;

/**
 * Whether a team would outlive this profile's machine. It knows that copies were made, not that they still exist.
 *
 * @param otherAdministrators those who have shown that they hold the authority too
 * @param backedUp when the newest backup that this profile wrote or restored was made, if ever
 * @param risks what this profile alone holds
 */
public record Survival(
        List<String> otherAdministrators, @Nullable Instant backedUp, List<Risk> risks) {

    /** A key with no second copy, by its remedy. */
    public enum Risk {
        /** Back it up, or replicate it. */
        AUTHORITY("Only this machine holds the team's authority. If it is lost, nobody can ever add or remove anyone."),
        /** Replicate it: no backup can hold it. */
        PROTECTED_AUTHORITY(
                "Only this processor holds the team's authority. If it is lost, nobody can ever add or remove anyone."),
        /** Back it up. */
        AUDITOR_KEY("Only this machine holds the auditor's key. If it is lost, no device can ever be approved again.");

        private final String sentence;

        Risk(String sentence) {
            this.sentence = sentence;
        }

        public String sentence() {
            return sentence;
        }
    }

    static Survival of(KnownTeam known, boolean audits, TrustFolder trust) throws IOException {
        Optional<BackupNote> note = BackupNote.of(known);
        List<String> others = trust.otherHolders();
        List<Risk> risks = new ArrayList<>();
        if (known.isAdministered()
                && others.isEmpty()
                && note.filter(BackupNote::authority).isEmpty()) {
            risks.add(known.charter().claimsProtection() ? Risk.PROTECTED_AUTHORITY : Risk.AUTHORITY);
        }
        if (audits && note.filter(BackupNote::auditorKey).isEmpty()) {
            risks.add(Risk.AUDITOR_KEY);
        }
        return new Survival(others, note.map(BackupNote::time).orElse(null), List.copyOf(risks));
    }
}
