package org.cloister.team.internal.change;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.certificates.TlsLedger;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Departure;
import org.cloister.team.internal.model.Holding;

/** Works out what people would lose by leaving a team, or by a reset. It needs no key. */
public final class Departures {
    private Departures() {}

    /** Refuses anyone who would lose nothing, not even an approval: a mistyped address must not pass for a removal. */
    public static List<Departure> of(Team team, Collection<Address> people) throws IOException {
        TeamState state = team.current();
        List<Address> addresses = GroupEdits.without(Set.of(), people);
        Map<Address, List<String>> groups = new HashMap<>();
        for (Group group : state.groups()) {
            for (Address member : state.membersAmong(group, addresses)) {
                groups.computeIfAbsent(member, _ -> new ArrayList<>()).add(group.name());
            }
        }
        List<Departure> departures = new ArrayList<>();
        List<Address> unknown = new ArrayList<>();
        for (Address address : addresses) {
            int devices = state.person(address).deliveries().size();
            Holding holding = state.grants().holdingOf(address);
            if (devices == 0 && !groups.containsKey(address) && holding.isEmpty()) {
                unknown.add(address);
            }
            departures.add(new Departure(address, groups.getOrDefault(address, List.of()), devices, holding));
        }
        if (!unknown.isEmpty()) {
            unknown.removeIf(new Docket(team, state).newcomers()::contains);
        }
        if (!unknown.isEmpty()) {
            unknown.removeIf(Arrears.of(team)::awaits);
        }
        if (!unknown.isEmpty()) {
            unknown.removeIf(new TlsLedger(team.known()).holders(state)::contains);
        }
        if (!unknown.isEmpty()) {
            throw CloisterException.invalidInput(unknown.getFirst() + " has no device and no group in this team, so"
                    + " nothing was changed. `cloister team members` shows who is enrolled.");
        }
        return departures;
    }
}
