package org.cloister.team.internal.change;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.scheme.Broadcast;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.Manifest;
import org.cloister.team.internal.log.Names;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.GroupChange;
import org.cloister.team.internal.model.GroupSync;
import org.cloister.team.internal.model.Partitioning;
import org.jspecify.annotations.Nullable;

/** Works out what a command would do to a group, and refuses what makes no sense. It needs no key. */
public final class GroupEdits {
    private static final int MIN_PARTITION = 8;

    private GroupEdits() {}

    static GroupChange creation(TeamState state, String typedName, Collection<Address> members) throws IOException {
        String name = Names.check(typedName);
        if (state.findGroup(name).isPresent()) {
            throw CloisterException.invalidInput("The team already has a group named \"" + name
                    + "\". Choose another name, or add to it with `cloister group add`.");
        }
        List<Address> people = asGiven(Set.of(), members);
        return new GroupChange(name, people, List.of(), people.size());
    }

    static GroupChange addition(TeamState state, Group group, Collection<Address> people) throws IOException {
        Set<Address> members = state.membersAmong(group, people);
        List<Address> added = asGiven(members, people);
        return new GroupChange(group.name(), added, without(Set.of(), members), group.size() + added.size());
    }

    /**
     * Refuses anyone who is not a member: a mistyped address must not pass for a removal. But someone whom a merge has
     * taken out can be removed, so that they are not added again.
     */
    static GroupChange removal(Team team, TeamState state, Group group, Collection<Address> people) throws IOException {
        List<Address> leaving = without(Set.of(), people);
        Set<Address> members = state.membersAmong(group, leaving);
        List<Address> strangers = without(members, leaving);
        if (!strangers.isEmpty()) {
            Arrears arrears = Arrears.of(team);
            strangers = strangers.stream()
                    .filter(each -> !arrears.awaits(group, each))
                    .toList();
        }
        if (!strangers.isEmpty()) {
            String more = strangers.size() == 1 ? " is" : " and " + (strangers.size() - 1) + " more are";
            Set<Address> approved = Step.peopleIn(new Docket(team, state).good(step -> step.addsTo(group)));
            throw CloisterException.invalidInput(strangers.getFirst() + more + " not in " + group.name()
                    + ", so nobody was removed. "
                    + (strangers.stream().anyMatch(approved::contains)
                            ? "An approval waits to add them; `cloister group rotate` voids the group's approvals."
                            : "`cloister group members` shows who is."));
        }
        return new GroupChange(group.name(), leaving, List.of(), group.size() - members.size());
    }

    public static GroupSync sync(TeamState state, Group group, Collection<Address> list) throws IOException {
        Set<Address> newcomers = new HashSet<>(list);
        int size = newcomers.size();
        List<Address> leavers = new ArrayList<>();
        for (Address member : state.members(group)) {
            if (!newcomers.remove(member)) {
                leavers.add(member);
            }
        }
        return new GroupSync(group.name(), without(Set.of(), newcomers), leavers, List.of(), size);
    }

    /** As a change gives it: 0 for none. */
    static int partitionSize(@Nullable Integer wanted) throws CloisterException {
        if (wanted != null && (wanted < MIN_PARTITION || wanted > Broadcast.MAX_MEMBERS)) {
            throw CloisterException.invalidInput("A partition's size is from " + MIN_PARTITION + " to "
                    + Broadcast.MAX_MEMBERS + ". Choose one of those, or none to have it follow the group's size.");
        }
        return wanted == null ? 0 : wanted;
    }

    static Partitioning partitioning(TeamState state, Group group) throws IOException {
        List<Manifest.Slot> slots = state.manifestOf(group).slots();
        int largest = slots.stream().mapToInt(Manifest.Slot::size).max().orElse(0);
        return new Partitioning(group.name(), group.size(), slots.size(), largest);
    }

    /** Each once, in the caller's order: sorting a million takes longer than making their group. */
    private static List<Address> asGiven(Set<Address> unwanted, Collection<Address> addresses) {
        Set<Address> distinct = addresses instanceof Set<Address> set ? set : new LinkedHashSet<>(addresses);
        Stream<Address> all = distinct.stream();
        return (unwanted.isEmpty() ? all : all.filter(each -> !unwanted.contains(each))).toList();
    }

    /** Sorted, and each once. */
    static List<Address> without(Set<Address> unwanted, Collection<Address> addresses) {
        return addresses.stream()
                .filter(each -> !unwanted.contains(each))
                .sorted()
                .distinct()
                .toList();
    }
}
