package org.cloister.team.internal.history;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.log.LogGraph;
import org.cloister.team.internal.log.LogGraph.Node;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Tenure;

/**
 * Replays a team's log, and no old state, to tell who was in a group and when. In a fork each branch has writers of its
 * own, so someone counts as in while any branch has them: a removal on one branch ends a tenure only with the merge.
 */
public final class Tenures {
    private enum Effect {
        NONE,
        ADMITS,
        DISMISSES,
        DISMISSES_ALL
    }

    private interface Rule {
        Effect effectOf(Change change);
    }

    private final Team team;
    private final LogGraph graph;

    public Tenures(Team team) throws IOException {
        this.team = team;
        this.graph = LogGraph.whole(team);
    }

    /** In no particular order. */
    public List<Tenure> inGroup(Id group) throws IOException {
        return new Replay(false).run(change -> {
            if (change.group() != null && !change.group().equals(group)) {
                return Effect.NONE;
            } else if (change.operation() == Change.Operation.DELETE) {
                return Effect.DISMISSES_ALL;
            }
            return History.adds(change) ? Effect.ADMITS : History.removes(change) ? Effect.DISMISSES : Effect.NONE;
        });
    }

    /** When each person had an enrolled device. One that a merge leaves out still holds their key. */
    public List<Tenure> withDevice() throws IOException {
        return new Replay(true)
                .run(change -> change.operation() == Change.Operation.ENROL
                        ? Effect.ADMITS
                        : History.voidsDevices(change) ? Effect.DISMISSES : Effect.NONE);
    }

    private final class Replay {
        private final List<Tenure> tenures = new ArrayList<>();
        private final Map<Address, Instant> open = new HashMap<>();
        /** Those of the open tenures that began in the present fork. */
        private final Set<Address> newcomers = new HashSet<>();
        /** For the branches of the present fork: whom each has put in or out since it began. */
        private final Map<Node, Map<Address, Boolean>> branches = new HashMap<>();

        private final Map<Node, Integer> childrenSeen = new HashMap<>();
        /** Whether one branch is enough to keep someone in, if no other has put them out. */
        private final boolean oneAdmits;

        Replay(boolean oneAdmits) {
            this.oneAdmits = oneAdmits;
        }

        List<Tenure> run(Rule rule) throws IOException {
            for (Node node : graph.oldestFirst()) {
                Map<Address, Boolean> moves = inherit(node);
                for (Change change : node.entry().changes()) {
                    apply(rule.effectOf(change), change, node.entry().time(), moves);
                }
                if (graph.isForked(node)) {
                    branches.put(node, moves);
                } else {
                    settle(moves, node.entry().time());
                }
            }
            open.forEach((address, since) -> tenures.add(new Tenure(address, since, null)));
            return tenures;
        }

        private void apply(Effect effect, Change change, Instant time, Map<Address, Boolean> moves) throws IOException {
            if (effect == Effect.DISMISSES_ALL) {
                open.keySet().forEach(address -> moves.put(address, false));
            } else if (effect != Effect.NONE) {
                for (Identity person : History.peopleIn(change, team)) {
                    moves.put(person.address(), effect == Effect.ADMITS);
                    if (effect == Effect.ADMITS && open.putIfAbsent(person.address(), time) == null) {
                        newcomers.add(person.address());
                    }
                }
            }
        }

        /** As in the enclave, a merge keeps those whom every parent has. */
        private Map<Address, Boolean> inherit(Node node) {
            List<Map<Address, Boolean>> parents =
                    node.parents().stream().map(this::takeMoves).toList();
            if (parents.size() == 1) {
                return parents.getFirst();
            }
            Map<Address, Boolean> merged = new HashMap<>();
            parents.forEach(merged::putAll);
            merged.replaceAll((address, _) -> {
                boolean before = open.containsKey(address) && !newcomers.contains(address);
                return parents.stream().allMatch(moves -> moves.getOrDefault(address, before || oneAdmits));
            });
            return merged;
        }

        /** A parent's last child gets the map itself, so that a long branch copies nothing. */
        private Map<Address, Boolean> takeMoves(Node parent) {
            if (!graph.isForked(parent)) {
                return new HashMap<>();
            }
            return childrenSeen.merge(parent, 1, Integer::sum) == parent.children()
                    ? Objects.requireNonNull(branches.remove(parent))
                    : new HashMap<>(Objects.requireNonNull(branches.get(parent)));
        }

        private void settle(Map<Address, Boolean> moves, Instant time) {
            moves.forEach((address, isIn) -> {
                newcomers.remove(address);
                Instant since = isIn ? null : open.remove(address);
                if (since != null) {
                    tenures.add(new Tenure(address, since, time.isBefore(since) ? since : time));
                }
            });
        }
    }
}
