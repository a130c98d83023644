package org.cloister.team.internal.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a separate auditor approved, for an administrator to issue.
 *
 * @param time by the auditor's clock
 * @param group the group's name, if the action is on a group
 * @param holding all that the person is to hold, if the action is a grant
 * @param obstacle why it cannot be issued, and what to do about it; null if it can
 */
public record ApprovedChange(
        Instant time,
        TeamEvent.Action action,
        @Nullable String group,
        List<Address> people,
        @Nullable Holding holding,
        @Nullable String obstacle) {}
