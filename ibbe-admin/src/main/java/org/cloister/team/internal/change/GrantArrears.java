package org.cloister.team.internal.change;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.team.internal.history.GrantHistory;
import org.cloister.team.internal.history.GrantHistory.Event;
import org.cloister.team.internal.log.LogGraph;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.GrantChange;
import org.cloister.team.internal.model.Holding;

/**
 * What merges have taken from holders though nobody withdrew it. A withdrawal beats every concurrent grant to that
 * person (R11): only what was decided knowing of all withdrawals stands.
 *
 * @param due the grants that would give it back, by address
 * @param beaten who lost a grant of the fork that was open when the history was read, for good
 */
record GrantArrears(List<GrantChange> due, List<Address> beaten) {
    /** The state follows every entry of the graph. */
    static GrantArrears of(Team team, LogGraph graph, TeamState state) throws IOException {
        List<GrantChange> due = new ArrayList<>();
        List<Address> beaten = new ArrayList<>();
        for (Map.Entry<Address, List<Event>> person :
                new GrantHistory(team, graph).events().entrySet()) {
            List<Event> latest = latest(person.getValue());
            Holding held = state.grants().holdingOf(person.getKey());
            Holding owed = together(held, standing(latest, person.getValue()));
            if (!owed.equals(held)) {
                due.add(new GrantChange(person.getKey(), held, owed));
            }
            if (latest.stream()
                    .anyMatch(event ->
                            event.grants() && graph.isUnmerged(event.node()) && !owed.covers(event.holding()))) {
                beaten.add(person.getKey());
            }
        }
        return new GrantArrears(due, beaten);
    }

    boolean awaits(Address address) {
        return due.stream().anyMatch(change -> change.address().equals(address));
    }

    /** The events that no other follows. */
    private static List<Event> latest(List<Event> events) {
        List<Event> latest = new ArrayList<>();
        for (Event event : events) {
            latest.removeIf(earlier -> event.node().follows(earlier.node()));
            latest.add(event);
        }
        return latest;
    }

    /** What all the latest left them, and then what each left that knew of every withdrawal. */
    private static List<Holding> standing(List<Event> latest, List<Event> all) {
        List<Holding> standing = new ArrayList<>();
        latest.stream().map(Event::holding).reduce(Holding::sharedWith).ifPresent(standing::add);
        for (Event event : latest) {
            if (all.stream().filter(Event::withdraws).map(Event::node).allMatch(event.node()::follows)) {
                standing.add(event.holding());
            }
        }
        return standing;
    }

    /** As if they had been granted one after the other. One that would then pass a limit is left out. */
    private static Holding together(Holding held, List<Holding> standing) {
        Holding sum = held;
        for (Holding holding : standing) {
            try {
                Holding next = sum;
                for (Terms terms : holding.terms()) {
                    next = GrantEdits.granted(next, terms);
                }
                sum = next;
            } catch (CloisterException _) {
                // It is told as beaten.
            }
        }
        return sum;
    }
}
