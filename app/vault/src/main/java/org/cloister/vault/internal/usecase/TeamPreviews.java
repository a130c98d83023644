package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.cloister.team.internal.change.Departures;
import org.cloister.team.internal.change.GroupEdits;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Names;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Departure;
import org.cloister.team.internal.model.GroupSync;
import org.cloister.team.internal.model.lists.MemberList;
import org.cloister.team.internal.trust.TrustFolder;
import org.jspecify.annotations.Nullable;

/** What a change to a team would do. Anyone in the team can ask, with no password, and nothing is changed. */
public final class TeamPreviews {
    /**
     * What adding a list of people to a group would do.
     *
     * @param members those who are in the group already
     * @param notes on what the list's reader skipped, which the caller must show
     */
    public record Addition(List<Address> newcomers, List<Address> members, List<String> notes) {}

    private final KnownTeam known;

    TeamPreviews(KnownTeam known) {
        this.known = known;
    }

    /**
     * What {@link Administration#addToGroup} would do.
     *
     * @param group null for one that is yet to be created
     */
    public Addition addition(@Nullable String group, MemberList people) throws IOException {
        TeamState state = Team.read(known).current();
        Set<Address> members =
                group == null ? Set.of() : state.membersAmong(state.groupNamed(group), people.addresses());
        return new Addition(
                people.addresses().stream()
                        .filter(each -> !members.contains(each))
                        .toList(),
                people.addresses().stream().filter(members::contains).toList(),
                people.notes());
    }

    /** What {@link Administration#remove} would take from these people. */
    public List<Departure> removal(List<Address> people) throws IOException {
        return Departures.of(Team.read(known), people);
    }

    /** A sentence on each of these people who is known by that address to hold the authority, which no removal takes. */
    public List<String> removalCaveats(Collection<Address> people) throws IOException {
        List<String> holders = new TrustFolder(known).otherHolders();
        return people.stream()
                .distinct()
                .filter(each -> holders.stream().anyMatch(holder -> Names.areAlike(holder, Names.fit(each.text()))))
                .map(each -> each + " stays an administrator of " + known.name() + ", and can still change it:"
                        + " an authority cannot be taken back. To be rid of them, start a new team.")
                .toList();
    }

    /** What it would take to make a group match a list. */
    public GroupSync sync(String group, Collection<Address> list) throws IOException {
        TeamState state = Team.read(known).current();
        return GroupEdits.sync(state, state.groupNamed(group), list);
    }
}
