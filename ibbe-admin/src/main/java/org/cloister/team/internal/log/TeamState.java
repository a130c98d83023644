package org.cloister.team.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.format.Manifest;
import org.cloister.team.internal.format.ObjectSource;
import org.cloister.team.internal.format.Partition;
import org.cloister.team.internal.format.Person;
import org.cloister.team.internal.format.Roster;
import org.cloister.team.internal.format.RosterBuilder;
import org.cloister.team.internal.format.Tree;
import org.cloister.team.internal.model.Address;

/**
 * A team's groups, people and grants after one log entry. Each question reads only the objects that it needs, every one reached
 * by its hash from the entry, and fails as still syncing if one has not arrived.
 */
public final class TeamState {
    private static final Set<Change.Operation> OF_MEMBERS = EnumSet.of(Change.Operation.ADD, Change.Operation.REMOVE);

    private final Charter charter;
    private final LogEntry entry;
    private final ObjectSource objects;
    private final Tree groups;
    private final Tree people;
    private final GrantState grants;
    /** The groups that were found under their own names, by what was typed. Finding one reads them all. */
    private final Map<String, Id> found = new HashMap<>();

    TeamState(Charter charter, LogEntry entry, ObjectSource objects) {
        this.charter = charter;
        this.entry = entry;
        this.objects = objects;
        this.groups = new Tree(objects, entry.groups());
        this.people = new Tree(objects, entry.people());
        this.grants = new GrantState(charter, entry, objects);
    }

    public SignedRecord entry() {
        return entry.record();
    }

    public GrantState grants() {
        return grants;
    }

    /** A group by id, even one that was deleted. */
    public Optional<Group> group(Id id) throws IOException {
        Optional<byte[]> record = groups.get(id);
        return record.isEmpty() ? Optional.empty() : Optional.of(Group.read(id, record.get()));
    }

    /** The groups that have not been deleted, by name. Where a merge has left several of one name, each has a suffix. */
    public List<Group> groups() throws IOException {
        return toldApart(byName(_ -> true));
    }

    private static List<Group> toldApart(Map<String, List<Group>> byName) {
        return byName.values().stream()
                .flatMap(namesakes -> namesakes.stream().map(group -> namesakes.size() == 1 ? group : group.setApart()))
                .sorted(Comparator.comparing(Group::name))
                .toList();
    }

    /** Finds a group as a person would name it, in any letter case. Refuses a name that several have. */
    public Optional<Group> findGroup(String name) throws IOException {
        String typed = Names.normalise(name);
        // What is typed is a group's name, or that with a suffix. Sorting all the others would take longer than a
        // change.
        Map<String, List<Group>> candidates = byName(each -> typed.regionMatches(true, 0, each, 0, each.length()));
        for (List<Group> namesakes : candidates.values()) {
            if (namesakes.size() > 1 && Names.areAlike(namesakes.getFirst().name(), name)) {
                throw CloisterException.invalidInput("Several groups were named \"" + name
                        + "\" at the same time. Name one of them: " + String.join(", ", namesApart(namesakes)) + ".");
            }
        }
        return toldApart(candidates).stream()
                .filter(group -> Names.areAlike(group.name(), name))
                .findFirst();
    }

    public Group groupNamed(String name) throws IOException {
        Id known = found.get(name);
        if (known != null) {
            return group(known).orElseThrow();
        }
        Group group = findGroup(name)
                .orElseThrow(() -> CloisterException.invalidInput("The team " + charter.name()
                        + " has no group named \"" + name + "\". `cloister group list` shows its groups."));
        if (group(group.id()).equals(Optional.of(group))) {
            found.put(name, group.id());
        }
        return group;
    }

    /** Takes over the names that were found in another state, if no more than members can have changed since. */
    void recallNamesFrom(TeamState earlier) throws IOException {
        Id before = earlier.entry().id();
        if (entry().id().equals(before)
                || (entry().parents().equals(List.of(before))
                        && entry.changes().stream().map(Change::operation).allMatch(OF_MEMBERS::contains))) {
            found.putAll(earlier.found);
        }
    }

    public GroupEpoch epochOf(Group group) throws IOException {
        return GroupEpoch.read(charter.key(), objects.read(group.epoch()));
    }

    /** A group's members, sorted. */
    public List<Address> members(Group group) throws IOException {
        List<Address> members = new ArrayList<>();
        for (Manifest.Slot slot : manifestOf(group).slots()) {
            partitionIn(slot).members().forEach(member -> members.add(member.address()));
        }
        members.sort(null);
        return members;
    }

    /** Which of these people are members. It reads only the partitions where they would be. */
    public Set<Address> membersAmong(Group group, Collection<Address> candidates) throws IOException {
        Manifest manifest = manifestOf(group);
        Map<Manifest.Slot, Set<Address>> bySlot = new HashMap<>();
        for (Address candidate : candidates) {
            manifest.slotFor(positionOf(candidate))
                    .ifPresent(slot ->
                            bySlot.computeIfAbsent(slot, _ -> new HashSet<>()).add(candidate));
        }
        Set<Address> found = new HashSet<>();
        for (Map.Entry<Manifest.Slot, Set<Address>> slot : bySlot.entrySet()) {
            for (Identity member : partitionIn(slot.getKey()).members()) {
                if (slot.getValue().contains(member.address())) {
                    found.add(member.address());
                }
            }
        }
        return found;
    }

    /** Everyone is a person: one whom the team has never met has the first generation and no device. */
    public Person person(Address address) throws IOException {
        Optional<byte[]> record = people.get(positionOf(address));
        return record.isEmpty() ? new Person(Identity.first(address), Map.of()) : Person.read(record.get());
    }

    /** Those with a device, by address. */
    public List<Person> enrolled() throws IOException {
        List<Person> enrolled = new ArrayList<>();
        for (byte[] record : people.all().values()) {
            enrolled.add(Person.read(record));
        }
        enrolled.removeIf(person -> person.deliveries().isEmpty());
        enrolled.sort(Comparator.comparing(person -> person.identity().address()));
        return enrolled;
    }

    /** Distinct people in their present generations, as a change names them. */
    public Roster rosterOf(List<Address> addresses, Authority.Storage pages) throws IOException {
        RosterBuilder roster = new RosterBuilder(addresses.size());
        for (Address address : addresses) {
            Id position = positionOf(address);
            Optional<byte[]> record = people.get(position);
            roster.add(
                    position,
                    record.isEmpty()
                            ? Identity.first(address)
                            : Person.read(record.get()).identity());
        }
        return roster.build(pages);
    }

    /**
     * The id under which an auditor approves a new group. All approvals of one name get the same until a group has had
     * that name, so the enclave lets only one of them be used, however often the group is deleted.
     */
    public Id nextGroupId(String name) throws IOException {
        Map<Id, byte[]> stored = groups.all();
        int namesakes = 0;
        for (Map.Entry<Id, byte[]> each : stored.entrySet()) {
            namesakes +=
                    Names.areAlike(Group.read(each.getKey(), each.getValue()).name(), name) ? 1 : 0;
        }
        byte[] folded = Names.check(name).toLowerCase(Locale.ROOT).getBytes(UTF_8);
        for (int n = namesakes; ; n++) {
            byte[] count = ByteBuffer.allocate(Integer.BYTES).putInt(n).array();
            Id id = Id.hash(Context.of("group-id", charter.team().bytes(), folded, count));
            if (!stored.containsKey(id)) {
                return id;
            }
        }
    }

    /** What the groups that share a name are called. */
    public List<String> namesakes() throws IOException {
        return namesApart(byName(_ -> true).values().stream()
                .filter(namesakes -> namesakes.size() > 1)
                .flatMap(List::stream)
                .toList());
    }

    public Manifest manifestOf(Group group) throws IOException {
        return Manifest.read(objects.read(group.manifest()));
    }

    public Partition partitionIn(Manifest.Slot slot) throws IOException {
        return Partition.read(objects.read(slot.partition()));
    }

    public Id positionOf(Address address) {
        return Identity.positionOf(charter.team(), address);
    }

    private Map<String, List<Group>> byName(Predicate<String> wanted) throws IOException {
        Map<String, List<Group>> live = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Map.Entry<Id, byte[]> stored : groups.all().entrySet()) {
            Group group = Group.read(stored.getKey(), stored.getValue());
            if (!group.deleted() && wanted.test(group.name())) {
                live.computeIfAbsent(group.name(), _ -> new ArrayList<>()).add(group);
            }
        }
        return live;
    }

    private static List<String> namesApart(List<Group> namesakes) {
        return namesakes.stream().map(group -> group.setApart().name()).sorted().toList();
    }
}
