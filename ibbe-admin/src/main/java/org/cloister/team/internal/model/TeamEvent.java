package org.cloister.team.internal.model;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that an administrator did, as the team's log tells it.
 *
 * @param entry the height of its log entry; one command makes one entry, which may hold several events
 * @param time by the administrator's clock
 * @param group the group's name, if the action is on a group
 * @param newAdministrator who got the authority, if the action is a replication
 * @param holding all that the person holds afterwards, if the action is a grant or an ungrant
 * @param forked whether it was done on one branch of a fork, unknown to another
 */
public record TeamEvent(
        long entry,
        Instant time,
        String administrator,
        Action action,
        @Nullable String group,
        List<Address> people,
        @Nullable String newAdministrator,
        @Nullable Holding holding,
        boolean forked) {
    /** What was done. */
    public enum Action {
        CREATE_TEAM,
        APPROVE_DEVICE,
        RESET_MEMBER,
        REMOVE_FROM_TEAM,
        CREATE_GROUP,
        ADD_TO_GROUP,
        REMOVE_FROM_GROUP,
        ROTATE_GROUP,
        REPARTITION_GROUP,
        DELETE_GROUP,
        REPLICATE_AUTHORITY,
        GRANT,
        UNGRANT,
        ROTATE_ATTRIBUTES,
        MERGE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
