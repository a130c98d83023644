package org.cloister.team.internal.history;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.log.LogGraph;
import org.cloister.team.internal.log.LogGraph.Node;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Holding;
import org.cloister.team.internal.model.HoldingPeriod;

/**
 * Replays a team's log, and no old state, to tell who held which terms and when. In a fork each branch has writers of
 * its own, so a holding lasts while any branch has it, and one person's periods may overlap.
 */
public final class GrantHistory {
    /**
     * A grant, an ungrant or a removal from the team, of one person.
     *
     * @param holding what it left them
     * @param withdraws whether it took anything away, or was meant to
     */
    public record Event(Node node, Holding holding, boolean grants, boolean withdraws) {}

    private record Held(Address address, Holding holding) {}

    private final Team team;
    private final SortedMap<Address, List<Event>> events = new TreeMap<>();
    private final List<HoldingPeriod> periods = new ArrayList<>();
    private final Map<Held, Instant> open = new HashMap<>();

    /** The holders after each entry that still has a child to come. An entry that changes none shares its parent's. */
    private final Map<Node, Map<Address, Holding>> after = new HashMap<>();

    private final Map<Node, Integer> childrenSeen = new HashMap<>();

    public GrantHistory(Team team) throws IOException {
        this(team, LogGraph.whole(team));
    }

    public GrantHistory(Team team, LogGraph graph) throws IOException {
        this.team = team;
        graph.oldestFirst().stream()
                .flatMap(node -> node.entry().changes().stream())
                .filter(change -> change.operation() == Change.Operation.GRANT)
                .forEach(change -> events.put(change.person().address(), new ArrayList<>()));
        if (!events.isEmpty()) {
            replay(graph);
        }
    }

    /**
     * The day since which a person has had no holding of this sort, if they once had one. It is only for the words of a
     * refusal, which stands without it, so a log that is not whole gives none.
     */
    public static Optional<LocalDate> dayOfLoss(Team team, Address person, Predicate<Holding> isOfSort)
            throws IOException {
        try {
            return new GrantHistory(team)
                    .periods.stream()
                            .filter(period -> period.address().equals(person) && isOfSort.test(period.holding()))
                            .map(period -> Objects.requireNonNullElse(period.until(), Instant.MAX))
                            .max(Comparator.naturalOrder())
                            .filter(until -> until.isBefore(Instant.MAX))
                            .map(until -> LocalDate.ofInstant(until, ZoneId.systemDefault()));
        } catch (CloisterException _) {
            return Optional.empty();
        }
    }

    /** In no particular order. */
    public List<HoldingPeriod> periods() {
        return List.copyOf(periods);
    }

    /** Of everyone who was ever granted anything. Each event stands after those that it follows. */
    public SortedMap<Address, List<Event>> events() {
        return events;
    }

    private void replay(LogGraph graph) throws IOException {
        for (Node node : graph.oldestFirst()) {
            Map<Address, Holding> holders = inherit(node);
            List<Change> changes = node.entry().changes().stream()
                    .filter(GrantHistory::touchesHolders)
                    .toList();
            if (!changes.isEmpty() || node.parents().size() > 1) {
                holders = new HashMap<>(holders);
                for (Change change : changes) {
                    apply(change, node, holders);
                }
                notePeriods(node, holders, graph.isForked(node));
            }
            after.put(node, holders);
        }
        open.forEach((held, since) ->
                periods.add(new HoldingPeriod(held.address(), held.holding(), since, null, Long.MAX_VALUE)));
    }

    /** As in the enclave, a merge keeps what every parent has. */
    private Map<Address, Holding> inherit(Node node) {
        return node.parents().stream()
                .map(parent -> Objects.requireNonNull(
                        childrenSeen.merge(parent, 1, Integer::sum) == parent.children()
                                ? after.remove(parent)
                                : after.get(parent)))
                .reduce(GrantHistory::shared)
                .orElse(Map.of());
    }

    private static Map<Address, Holding> shared(Map<Address, Holding> ours, Map<Address, Holding> theirs) {
        Map<Address, Holding> shared = new HashMap<>(ours);
        shared.replaceAll((address, holding) -> holding.sharedWith(theirs.getOrDefault(address, Holding.NONE)));
        shared.values().removeIf(Holding::isEmpty);
        return shared;
    }

    private void apply(Change change, Node node, Map<Address, Holding> holders) throws IOException {
        boolean grants = change.operation() == Change.Operation.GRANT;
        for (Identity person : History.peopleIn(change, team)) {
            List<Event> theirs = events.get(person.address());
            if (theirs != null) {
                Holding before = holders.getOrDefault(person.address(), Holding.NONE);
                Holding now = grants ? change.holding() : before.sharedWith(change.holding());
                holders.compute(person.address(), (_, _) -> now.isEmpty() ? null : now);
                theirs.add(new Event(node, now, grants, !grants || !now.covers(before)));
            }
        }
    }

    private void notePeriods(Node node, Map<Address, Holding> holders, boolean isForked) {
        Instant time = node.entry().time();
        holders.forEach((address, holding) -> open.putIfAbsent(new Held(address, holding), time));
        if (isForked) {
            return;
        }
        for (Held held : List.copyOf(open.keySet())) {
            if (!held.holding().equals(holders.get(held.address()))) {
                Instant since = Objects.requireNonNull(open.remove(held));
                Instant until = time.isBefore(since) ? since : time;
                long height = node.entry().record().height();
                periods.add(new HoldingPeriod(held.address(), held.holding(), since, until, height));
            }
        }
    }

    private static boolean touchesHolders(Change change) {
        return switch (change.operation()) {
            case GRANT, UNGRANT, EXPEL -> true;
            default -> false;
        };
    }
}
