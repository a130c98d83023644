package org.cloister.team.internal.history;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.format.Roster;
import org.cloister.team.internal.log.LogGraph;
import org.cloister.team.internal.log.LogGraph.Node;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.TeamEvent;
import org.cloister.team.internal.model.TeamEvent.Action;
import org.jspecify.annotations.Nullable;

/** What a team's log tells about the past. */
public final class History {
    private final Team team;

    public History(Team team) {
        this.team = team;
    }

    /** Everything that was done, oldest first. */
    public List<TeamEvent> events() throws IOException {
        List<TeamEvent> events = new ArrayList<>();
        forEachEvent(events::add);
        return events;
    }

    /** The same, with the people of only one change in memory at a time. A fork's branches are interleaved. */
    public void forEachEvent(Consumer<TeamEvent> reader) throws IOException {
        LogGraph graph = LogGraph.whole(team);
        Map<Id, String> groupNames = new HashMap<>();
        for (Node node : graph.oldestFirst()) {
            int parents = node.entry().record().parents().size();
            if (parents != 1) {
                reader.accept(event(graph, node, parents == 0 ? Action.CREATE_TEAM : Action.MERGE, null, null));
            }
            for (Change change : node.entry().changes()) {
                Id group = change.group();
                if (group != null && change.name() != null) {
                    groupNames.put(group, change.name());
                }
                String name = group == null ? null : groupNames.getOrDefault(group, group.toString());
                reader.accept(event(graph, node, actionOf(change), name, change));
            }
        }
    }

    /** Whoever was in a group at this height of the log or later, on any branch. */
    public Set<Address> membersSince(long height, Id group) throws IOException {
        LogGraph graph = LogGraph.whole(team);
        Set<Address> members = new HashSet<>();
        Set<Address> leaving = new HashSet<>();
        for (Node node : graph.oldestFirst()) {
            for (Change change : node.entry().changes()) {
                if ((adds(change) || removes(change)) && (change.group() == null || group.equals(change.group()))) {
                    for (Identity person : peopleIn(change, team)) {
                        if (removes(change)) {
                            leaving.add(person.address());
                        } else {
                            members.add(person.address());
                            leaving.remove(person.address());
                        }
                    }
                }
            }
            // Until its fork is merged, a removal has not reached the keys of the other branches.
            if (!graph.isForked(node) && node.entry().record().height() <= height && !leaving.isEmpty()) {
                leaving.forEach(members::remove);
                leaving = new HashSet<>();
            }
        }
        return members;
    }

    /** Whoever was removed from a group by an entry that this one does not follow. */
    public Set<Address> removedSince(Id entry, Id group) throws IOException {
        List<Node> nodes = LogGraph.whole(team).oldestFirst();
        Node since = nodes.stream()
                .filter(node -> node.entry().record().id().equals(entry))
                .findFirst()
                .orElseThrow(History::behind);
        Set<Address> removed = new HashSet<>();
        for (Node node : nodes.stream().filter(each -> !since.follows(each)).toList()) {
            for (Change change : node.entry().changes()) {
                if (removes(change) && (change.group() == null || group.equals(change.group()))) {
                    peopleIn(change, team).forEach(person -> removed.add(person.address()));
                }
            }
        }
        return removed;
    }

    /** If the log says that this identity lost its place in this group, and was not given it back: how and when. */
    public Optional<CloisterException> removalOf(Identity who, Id group, String groupName) throws IOException {
        LogGraph graph = new LogGraph(team);
        List<Node> additions = new ArrayList<>();
        for (Node node : graph.oldestFirst().reversed()) {
            for (Change change : node.entry().changes().reversed()) {
                if (change.group() != null && !change.group().equals(group)) {
                    continue;
                }
                // A branch that has not heard of a reset names the person by their earlier generation.
                Optional<Identity> named = peopleIn(change, team).stream()
                        .filter(person -> person.address().equals(who.address()))
                        .findFirst();
                boolean exactly = named.equals(Optional.of(who));
                boolean isFinal = change.operation() == Change.Operation.DELETE || (exactly && voidsDevices(change));
                boolean stands = named.isPresent()
                        && removes(change)
                        && (change.group() != null || graph.isForked(node))
                        && additions.stream().noneMatch(addition -> graph.mayFollow(addition, node));
                if (isFinal || stands) {
                    return tell(change, groupName, who.address(), node.entry().time())
                            .map(CloisterException::noAccess);
                } else if (exactly && adds(change) && !graph.isForked(node)) {
                    return Optional.empty();
                } else if (named.isPresent() && adds(change)) {
                    additions.add(node);
                }
            }
        }
        return Optional.empty();
    }

    public static boolean adds(Change change) {
        return change.operation() == Change.Operation.CREATE || change.operation() == Change.Operation.ADD;
    }

    /** From its group, or from all if it names none. */
    public static boolean removes(Change change) {
        return change.operation() == Change.Operation.REMOVE || change.operation() == Change.Operation.EXPEL;
    }

    static boolean voidsDevices(Change change) {
        return change.operation() == Change.Operation.RESET || change.operation() == Change.Operation.EXPEL;
    }

    public static List<Identity> peopleIn(Change change, Team team) throws IOException {
        Roster people = change.people();
        return people == null ? List.of() : people.load(team.objects());
    }

    private TeamEvent event(LogGraph graph, Node node, Action action, @Nullable String group, @Nullable Change change)
            throws IOException {
        LogEntry entry = node.entry();
        List<Identity> people = change == null ? List.of() : peopleIn(change, team);
        return new TeamEvent(
                entry.record().height(),
                entry.time(),
                entry.administrator(),
                action,
                group,
                people.stream().map(Identity::address).sorted().toList(),
                change != null && action == Action.REPLICATE_AUTHORITY ? change.name() : null,
                change != null && (action == Action.GRANT || action == Action.UNGRANT) ? change.holding() : null,
                graph.isForked(node));
    }

    private Optional<String> tell(Change change, String group, Address who, Instant time) {
        LocalDate day = LocalDate.ofInstant(time, ZoneId.systemDefault());
        String teamName = team.known().name();
        String ask = " If that is a mistake, ask an administrator of " + teamName + ".";
        return Optional.ofNullable(
                switch (change.operation()) {
                    case REMOVE -> "You were removed from " + group + " on " + day + "." + ask;
                    case EXPEL ->
                        "You were removed from the team " + teamName + " on " + day + "." + ask
                                + " To come back, run `cloister team join` again.";
                    case DELETE ->
                        "The group " + group + " was deleted on " + day + ". Ask the vault's owner for access.";
                    case RESET ->
                        "The devices of " + who + " were voided on " + day + ". Run `cloister team join` again.";
                    case CREATE, ADD, ROTATE, REPARTITION, ENROL, REPLICATE, GRANT, UNGRANT, ROTATE_ATTRIBUTES -> null;
                });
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
            case GRANT -> Action.GRANT;
            case UNGRANT -> Action.UNGRANT;
            case ROTATE_ATTRIBUTES -> Action.ROTATE_ATTRIBUTES;
        };
    }

    public static CloisterException behind() {
        return CloisterException.syncing(
                "An approval has arrived ahead of the log entries that it builds on. Let the team folder finish syncing.");
    }
}
