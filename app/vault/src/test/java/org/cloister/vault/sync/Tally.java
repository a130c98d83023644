package org.cloister.vault.sync;

import java.util.EnumMap;
import java.util.Map;

/** How often each situation came up. A simulation that never meets one shows nothing about it. */
final class Tally {
    enum Situation {
        WRITE,
        WRITE_AFTER_REMOVAL,
        WRITE_OPENED_BY_HOARDED_KEYS,
        REMOVAL,
        ADDITION,
        ADDITION_MADE_AGAIN,
        GRANT,
        UNGRANT,
        ENROLMENT,
        RESET,
        DELETION,
        MERGE,
        SHARE,
        UNSHARE,
        FORK,
        FORGERY,
        FILE_CONFLICT,
        FOLDER_CONFLICT,
        COPIED_RECORD,
        PLACEHOLDER,
        HALF_WRITTEN_FILE,
        REFUSED_AS_SYNCING,
        REFUSED_AS_OUTSIDER
    }

    private final Map<Situation, Integer> counts = new EnumMap<>(Situation.class);

    synchronized void count(Situation situation) {
        counts.merge(situation, 1, Integer::sum);
    }

    synchronized Map<Situation, Integer> counts() {
        return counts;
    }
}
