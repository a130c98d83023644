package org.cloister.crypto.internal.model;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import org.cloister.crypto.CloisterException;

/**
 * One thing that a check has found. {@code docs/checking.md} explains each kind.
 *
 * @param path in the vault for a file or folder that has a place there, and otherwise in storage
 * @param message a sentence for the user, with the next step. It may hold text from storage
 */
public record Finding(Kind kind, String path, String message) {
    /** In ascending order of gravity. */
    public enum Severity {
        HARMLESS,
        /** Nothing has failed verification, and syncing or a repair will settle it. */
        UNSETTLED,
        DAMAGED
    }

    /** Scripts rely on these names. */
    public enum Kind {
        DAMAGED(Severity.DAMAGED),
        SYNCING(Severity.UNSETTLED),
        NOT_DOWNLOADED(Severity.UNSETTLED),
        BEHIND(Severity.UNSETTLED),
        FORK(Severity.UNSETTLED),
        UNFINISHED_MERGE(Severity.UNSETTLED),
        UNFINISHED_REKEY(Severity.UNSETTLED),
        ORPHAN(Severity.UNSETTLED),
        TWO_NAMES(Severity.UNSETTLED),
        UNREADABLE_FOLDER(Severity.UNSETTLED),
        AWAITS_AUDITOR(Severity.HARMLESS),
        UNFINISHED_WRITE(Severity.HARMLESS),
        RESCUED(Severity.HARMLESS),
        CONFLICT_COPY(Severity.HARMLESS),
        SECOND_VAULT(Severity.HARMLESS),
        IGNORED(Severity.HARMLESS);

        private final Severity severity;

        Kind(Severity severity) {
            this.severity = severity;
        }

        public Severity severity() {
            return severity;
        }

        public Finding at(Path path, String message) {
            return new Finding(this, path.toString(), message);
        }
    }

    /** Damage or lag as a finding. Any other refusal says nothing about storage, and is thrown again. */
    public static Finding of(Path path, CloisterException refusal) throws CloisterException {
        return switch (refusal.reason()) {
            case DAMAGED -> Kind.DAMAGED.at(path, refusal.getMessage());
            case SYNCING -> Kind.SYNCING.at(path, refusal.getMessage());
            case INVALID_INPUT, WRONG_PASSWORD, NO_ACCESS, UNSUPPORTED -> throw refusal;
        };
    }

    public static Severity gravest(Collection<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.kind().severity())
                .max(Comparator.naturalOrder())
                .orElse(Severity.HARMLESS);
    }
}
