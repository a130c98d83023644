package org.cloister.team.internal.log;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.team.internal.format.LogEntry;

/**
 * A team's log as the partial order that it is. The entries are dealt into lanes, in each of which they follow one
 * another, and each entry knows how far its past reaches in every lane. There are about as many lanes as
 * administrators who ever worked at once, so no question walks the log.
 */
public final class LogGraph {
    /** An entry in its place. */
    public static final class Node {
        private final LogEntry entry;
        private final List<Node> parents;
        private final int lane;
        private final int[] reach;
        private int children;

        private Node(LogEntry entry, List<Node> parents, int lane, int[] reach) {
            this.entry = entry;
            this.parents = parents;
            this.lane = lane;
            this.reach = reach;
        }

        public LogEntry entry() {
            return entry;
        }

        /** Those that are here, and lower than this one. */
        public List<Node> parents() {
            return parents;
        }

        public int children() {
            return children;
        }

        /** Whether this is the other entry, or was made knowing of it. */
        public boolean follows(Node other) {
            return reachIn(other.lane) >= other.reach[other.lane];
        }

        private int reachIn(int lane) {
            return lane < reach.length ? reach[lane] : 0;
        }
    }

    private static final class Lane {
        private final BitSet forked = new BitSet();
        private int length;
    }

    /** Each entry holds a number for each lane. */
    private static final int MAX_LANES = 256;

    private final List<Node> nodes = new ArrayList<>();
    private final List<Lane> lanes = new ArrayList<>();
    private final List<Node> heads;
    private final boolean hasGap;

    public LogGraph(Team team) throws IOException {
        List<LogEntry> entries = new ArrayList<>();
        for (SignedRecord record : team.entries()) {
            entries.add(LogEntry.read(record));
        }
        entries.sort(Comparator.comparingLong((LogEntry entry) -> entry.record().height())
                .thenComparing(LogEntry::time));
        Map<Id, Node> byId = new HashMap<>();
        for (LogEntry entry : entries) {
            List<Node> parents = entry.record().parents().stream()
                    .map(byId::get)
                    .filter(Objects::nonNull)
                    .toList();
            byId.put(entry.record().id(), place(entry, parents));
        }
        heads = nodes.stream().filter(node -> node.children == 0).toList();
        hasGap = nodes.stream()
                .anyMatch(node ->
                        node.parents.size() < node.entry.record().parents().size());
        markFork(heads);
    }

    /** Refuses a log of which any entry is missing. It may be forked. */
    public static LogGraph whole(Team team) throws IOException {
        requireRecent(team);
        LogGraph graph = new LogGraph(team);
        if (graph.hasGap) {
            throw CloisterException.syncing("The older entries in the log of the team "
                    + team.known().name() + " have not all arrived. Let its folder finish syncing, then try again.");
        }
        return graph;
    }

    public static void requireRecent(Team team) throws CloisterException {
        Obstacles.throwGravest(team.gap().stream().toList());
    }

    /** Each after its parents. */
    public List<Node> oldestFirst() {
        return Collections.unmodifiableList(nodes);
    }

    /** Whether only some branches of a fork have this entry. Any other entry follows or precedes every entry. */
    public boolean isForked(Node node) {
        return lanes.get(node.lane).forked.get(node.reach[node.lane] - 1);
    }

    /** Whether that fork is still open. */
    public boolean isUnmerged(Node node) {
        return !heads.stream().allMatch(head -> head.follows(node));
    }

    /** While entries are missing, any higher entry may turn out to follow a lower one. */
    public boolean mayFollow(Node later, Node earlier) {
        return later.follows(earlier)
                || (hasGap
                        && later.entry.record().height()
                                > earlier.entry.record().height());
    }

    private Node place(LogEntry entry, List<Node> parents) throws CloisterException {
        int[] past = reachOf(parents, Math::max);
        int lane = 0;
        while (lane < lanes.size() && past[lane] < lanes.get(lane).length) {
            lane++;
        }
        if (lane == MAX_LANES) {
            throw CloisterException.damaged("The team's log has more than " + MAX_LANES + " branches side by side,"
                    + " which no team's work makes. Restore its folder from a backup, or create a new team.");
        } else if (lane == lanes.size()) {
            lanes.add(new Lane());
        }
        int[] reach = Arrays.copyOf(past, lanes.size());
        reach[lane] = ++lanes.get(lane).length;
        parents.forEach(parent -> parent.children++);
        markFork(parents);
        nodes.add(new Node(entry, parents, lane, reach));
        return nodes.getLast();
    }

    private void markFork(List<Node> branches) {
        if (branches.size() > 1) {
            int[] common = reachOf(branches, Math::min);
            int[] any = reachOf(branches, Math::max);
            for (int lane = 0; lane < lanes.size(); lane++) {
                lanes.get(lane).forked.set(common[lane], any[lane]);
            }
        }
    }

    private int[] reachOf(List<Node> some, IntBinaryOperator choice) {
        int[] reach = new int[lanes.size()];
        Arrays.setAll(
                reach,
                lane -> some.stream()
                        .mapToInt(node -> node.reachIn(lane))
                        .reduce(choice)
                        .orElse(0));
        return reach;
    }
}
