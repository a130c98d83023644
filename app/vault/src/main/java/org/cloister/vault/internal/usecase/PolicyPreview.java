package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Holding;

/**
 * Who holds which attributes in a team, read once, so that many policies can be tried on it. Machines that get their
 * keys from a monitor are not among them.
 *
 * @param team its name
 * @param holders sorted
 */
public record PolicyPreview(String team, List<Holder> holders) {
    /** Someone with attributes. Without an enrolled device they have no key yet. */
    public record Holder(Address address, Attributes attributes, boolean hasDevice) {}

    static PolicyPreview of(String team, TeamState state) throws IOException {
        List<Holder> holders = new ArrayList<>();
        for (Map.Entry<Address, Holding> each : state.grants().holdings().entrySet()) {
            Attributes attributes = each.getValue().attributes();
            if (attributes != null) {
                boolean hasDevice = !state.person(each.getKey()).deliveries().isEmpty();
                holders.add(new Holder(each.getKey(), attributes, hasDevice));
            }
        }
        return new PolicyPreview(team, List.copyOf(holders));
    }

    public List<Holder> meeting(Policy policy) {
        return holders.stream()
                .filter(holder -> policy.isMetBy(holder.attributes()))
                .toList();
    }
}
