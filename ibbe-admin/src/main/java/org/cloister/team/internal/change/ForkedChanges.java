package org.cloister.team.internal.change;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.history.History;
import org.cloister.team.internal.log.LogGraph;
import org.cloister.team.internal.log.LogGraph.Node;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;

/**
 * The additions and enrolments that were ever made on one branch of a fork, which are all that a merge can take out.
 * They are read from the log alone, so whoever finishes a merge need not be the one who began it.
 */
public final class ForkedChanges {
    /** What the log says of one address in one group, from its first addition in a fork onwards. */
    public static final class Claim {
        private final List<Node> additions = new ArrayList<>(1);
        private final List<Node> removals = new ArrayList<>(0);
        private boolean unmerged;

        /** A removal beats a concurrent addition (R11): only one that was made knowing of it undoes it. */
        public boolean stands() {
            return removals.stream()
                    .allMatch(removal ->
                            additions.stream().anyMatch(addition -> addition != removal && addition.follows(removal)));
        }

        /** Whether a branch of the open fork has made the addition, and has not itself undone it. */
        boolean isNews() {
            return unmerged
                    && additions.stream()
                            .anyMatch(addition -> removals.stream().noneMatch(removal -> removal.follows(addition)));
        }
    }

    private final Team team;
    private final LogGraph graph;
    private final Map<Id, Map<Address, Claim>> claims = new TreeMap<>();
    private final Map<Device, LogEntry> enrolments = new LinkedHashMap<>();

    public ForkedChanges(Team team) throws IOException {
        this.team = team;
        this.graph = LogGraph.whole(team);
        List<Node> sinceFirstFork = graph.oldestFirst().stream()
                .dropWhile(node -> !graph.isForked(node))
                .toList();
        for (Node node : sinceFirstFork) {
            for (Change change : graph.isForked(node) ? node.entry().changes() : List.<Change>of()) {
                claim(node, change);
            }
        }
        for (Node node : sinceFirstFork) {
            for (Change change : node.entry().changes()) {
                weigh(node, change);
            }
        }
    }

    /** The state follows every entry that these were read from. */
    GrantArrears grantsMissingIn(TeamState state) throws IOException {
        return GrantArrears.of(team, graph, state);
    }

    /** By group. */
    public Map<Id, Map<Address, Claim>> claims() {
        return claims;
    }

    /** Each with an entry that names its approval. */
    Map<Device, LogEntry> enrolments() {
        return enrolments;
    }

    private void claim(Node node, Change change) throws IOException {
        if (change.group() != null && History.adds(change)) {
            Map<Address, Claim> ofGroup = claims.computeIfAbsent(change.group(), _ -> new HashMap<>());
            boolean unmerged = graph.isUnmerged(node);
            for (Identity person : History.peopleIn(change, team)) {
                ofGroup.computeIfAbsent(person.address(), _ -> new Claim()).unmerged |= unmerged;
            }
        } else if (change.operation() == Change.Operation.ENROL) {
            enrolments.put(change.enrolled(), node.entry());
        }
    }

    private void weigh(Node node, Change change) throws IOException {
        List<Map<Address, Claim>> groups = change.group() == null
                ? List.copyOf(claims.values())
                : claims.containsKey(change.group()) ? List.of(claims.get(change.group())) : List.of();
        if (groups.isEmpty() || !(History.adds(change) || History.removes(change))) {
            return;
        }
        for (Identity person : History.peopleIn(change, team)) {
            for (Map<Address, Claim> ofGroup : groups) {
                Claim claim = ofGroup.get(person.address());
                if (claim == null) {
                    continue;
                }
                if (!graph.isForked(node)) {
                    // It follows all that came before, which thus no longer counts.
                    claim.additions.clear();
                    claim.removals.clear();
                }
                (History.adds(change) ? claim.additions : claim.removals).add(node);
            }
        }
    }
}
