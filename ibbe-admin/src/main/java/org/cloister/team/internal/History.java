package org.cloister.team.internal;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.Address;
import org.cloister.team.TeamEvent;
import org.cloister.team.TeamEvent.Action;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.format.Roster;

/** What a team's log tells about the past. */
public final class History {
    private final Team team;

    public History(Team team) {
        this.team = team;
    }

    /** Everything that was done, oldest first. */
    public List<TeamEvent> events() throws IOException {
        List<TeamEvent> events = new ArrayList<>();
        Map<Id, String> groupNames = new HashMap<>();
        for (SignedRecord record : team.entries().reversed()) {
            LogEntry entry = LogEntry.read(record);
            if (record.parents().isEmpty()) {
                events.add(new TeamEvent(0, entry.time(), entry.administrator(), Action.CREATE_TEAM, null, List.of(), null));
            }
            for (Change change : entry.changes()) {
                Id group = change.group();
                if (group != null && change.name() != null) {
                    groupNames.put(group, change.name());
                }
                events.add(new TeamEvent(
                        record.height(),
                        entry.time(),
                        entry.administrator(),
                        actionOf(change),
                        group == null ? null : groupNames.getOrDefault(group, group.toString()),
                        peopleIn(change).stream()
                                .map(Identity::address)
                                .sorted()
                                .toList(),
                        change.operation() == Change.Operation.REPLICATE ? change.name() : null));
            }
        }
        return events;
    }

    /** If the last thing that the log says about this identity in this group is that it lost its place: how and when. */
    Optional<CloisterException> removalOf(Identity who, Id group, String groupName) throws IOException {
        for (SignedRecord record : team.entries()) {
            LogEntry entry = LogEntry.read(record);
            for (Change change : entry.changes().reversed()) {
                boolean ofGroup = group.equals(change.group());
                boolean concerns = (ofGroup && change.operation() == Change.Operation.DELETE)
                        || ((ofGroup || change.group() == null)
                                && peopleIn(change).contains(who));
                if (concerns && change.operation() != Change.Operation.ENROL) {
                    return tell(change, groupName, who.address(), entry.time()).map(CloisterException::noAccess);
                }
            }
        }
        return Optional.empty();
    }

    private Optional<String> tell(Change change, String group, Address who, Instant time) {
        LocalDate day = LocalDate.ofInstant(time, ZoneId.systemDefault());
        String teamName = team.known().name();
        String ask = " If that is a mistake, ask an administrator of " + teamName + ".";
        return Optional.ofNullable(
                switch (change.operation()) {
                    case REMOVE -> "You were removed from " + group + " on " + day + "." + ask;
                    case EXPEL -> "You were removed from the team " + teamName + " on " + day + "." + ask;
                    case DELETE ->
                        "The group " + group + " was deleted on " + day + ". Ask the vault's owner for access.";
                    case RESET ->
                        "The devices of " + who + " were voided on " + day + ". Run `cloister team join` again.";
                    case CREATE, ADD, ROTATE, REPARTITION, ENROL, REPLICATE -> null;
                });
    }

    private List<Identity> peopleIn(Change change) throws IOException {
        Roster people = change.people();
        return people == null ? List.of() : people.load(team.objects());
    }

    private static Action actionOf(Change change) {
        return switch (change.operation()) {
            case CREATE -> Action.CREATE_GROUP;
            case ADD -> Action.ADD_TO_GROUP;
            case REMOVE -> Action.REMOVE_FROM_GROUP;
            case ROTATE -> Action.ROTATE_GROUP;
            case REPARTITION -> Action.REPARTITION_GROUP;
            case DELETE -> Action.DELETE_GROUP;
            case ENROL -> Action.APPROVE_DEVICE;
            case RESET -> Action.RESET_MEMBER;
            case EXPEL -> Action.REMOVE_FROM_TEAM;
            case REPLICATE -> Action.REPLICATE_AUTHORITY;
        };
    }
}
