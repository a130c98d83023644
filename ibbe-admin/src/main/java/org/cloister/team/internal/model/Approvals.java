package org.cloister.team.internal.model;

import java.util.List;
import org.cloister.crypto.internal.model.Finding;

/**
 * The approvals in a team's folder: what {@code team issue} would do with them, or what it did.
 *
 * @param good in the order in which they are applied
 * @param skipped those that can never be applied, each with its obstacle
 * @param unread the files that are forged, damaged or still syncing, which stay where they are
 * @param postponed how many more approvals wait, because one log entry has no room for them
 */
public record Approvals(List<ApprovedChange> good, List<ApprovedChange> skipped, List<Finding> unread, int postponed) {}
