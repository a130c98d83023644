package org.cloister.vault.internal.keyring;

import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.format.GroupEpoch;

/**
 * A granted group as an epoch's maker saw it.
 *
 * @param logEntry the newest entry of its team's log at the time
 */
record Seat(Grant grant, GroupEpoch groupEpoch, Id logEntry) {}
