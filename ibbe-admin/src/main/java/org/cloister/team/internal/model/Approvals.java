package org.cloister.team.internal.model;

import java.nio.file.Path;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;

/**
 * The approvals in a team's folder: what {@code team issue} would do with them, or what it did.
 *
 * @param good in the order in which they are applied
 * @param skipped those that can never be applied, each with its obstacle
 * @param unread the files that are forged, damaged, still syncing or a newer release's, which stay where they are
 * @param postponed how many more approvals wait, because one log entry has no room for them
 */
public record Approvals(List<ApprovedChange> good, List<ApprovedChange> skipped, List<Unread> unread, int postponed) {
    /** A file that was passed over, and why. */
    public record Unread(String path, Reason reason, String message) {
        public Unread(Path file, CloisterException cause) {
            this(file.toString(), cause.reason(), cause.getMessage());
        }
    }
}
