package org.cloister.team.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.cloister.crypto.Authority;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.team.Address;
import org.cloister.team.Applicant;
import org.cloister.team.Code;
import org.cloister.team.Departure;
import org.cloister.team.GroupChange;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.Person;
import org.cloister.team.internal.format.Roster;

/**
 * Changes a team through its authority. Each method makes at most one log entry, and does all that it was asked or
 * nothing. The checks here only put refusals into words: the enclave makes its own.
 */
public final class Administrator {
    /** One command's work on the team's current state. */
    private interface Command<T> {
        T run(TeamState state, Publication publication) throws IOException;
    }

    private final KnownTeam known;
    private final Engine engine;
    private final Key profileKey;
    private final InstantSource clock;

    /** The engine must be the one that sealed the authority. The keys stay the caller's. */
    public Administrator(KnownTeam known, Engine engine, Key profileKey, InstantSource clock) {
        this.known = known;
        this.engine = engine;
        this.profileKey = profileKey;
        this.clock = clock;
    }

    /** Enrols the device that has this code, and returns false if it was enrolled already. */
    public boolean approve(Address address, Code code, Key auditorKey) throws IOException {
        return !approve(List.of(new Applicant(address, code)), auditorKey).isEmpty();
    }

    /** Enrols the devices that have these codes, all or none, and returns those who were not enrolled already. */
    public List<Applicant> approve(Collection<Applicant> applicants, Key auditorKey) throws IOException {
        return run((state, publication) -> {
            Enrolment.Inbox inbox = new Enrolment(known).inbox();
            List<Device> devices = new ArrayList<>();
            Map<Applicant, Device> fresh = new LinkedHashMap<>();
            for (Applicant applicant : applicants) {
                Person person = state.person(applicant.address());
                Device device = inbox.deviceWith(applicant.code(), person);
                devices.add(device);
                if (!person.owns(device)) {
                    fresh.put(applicant, device);
                }
            }
            if (!fresh.isEmpty()) {
                enrol(fresh.values(), auditorKey, publication);
            }
            inbox.clear(devices);
            return List.copyOf(fresh.keySet());
        });
    }

    public GroupChange createGroup(String typedName, Collection<Address> members) throws IOException {
        String name = Names.check(typedName);
        List<Address> people = distinct(members);
        return run((state, publication) -> {
            if (state.findGroup(name).isPresent()) {
                throw CloisterException.invalidInput("The team " + known.name() + " already has a group named \"" + name
                        + "\". Choose another name, or add to it with `cloister group add`.");
            }
            apply(Change.create(Id.random(), name, roster(state, people, publication)), publication);
            return new GroupChange(name, people, List.of(), people.size());
        });
    }

    /** Adds those who are not members yet. They need not have enrolled. */
    public GroupChange add(String name, Collection<Address> addresses) throws IOException {
        return run((state, publication) -> {
            Group group = state.groupNamed(name);
            Set<Address> members = state.membersAmong(group, addresses);
            List<Address> added = without(members, addresses);
            if (!added.isEmpty()) {
                apply(Change.add(group, roster(state, added, publication)), publication);
            }
            return new GroupChange(group.name(), added, distinct(members), group.size() + added.size());
        });
    }

    /** Refuses anyone who is not a member: a mistyped address must not pass for a removal. */
    public GroupChange remove(String name, Collection<Address> addresses) throws IOException {
        List<Address> leaving = distinct(addresses);
        return run((state, publication) -> {
            Group group = state.groupNamed(name);
            List<Address> strangers = without(state.membersAmong(group, leaving), leaving);
            if (!strangers.isEmpty()) {
                String more = strangers.size() == 1 ? " is" : " and " + (strangers.size() - 1) + " more are";
                throw CloisterException.invalidInput(strangers.getFirst() + more + " not in " + group.name()
                        + ", so nobody was removed. `cloister group members` shows who is.");
            }
            if (!leaving.isEmpty()) {
                apply(Change.remove(group, roster(state, leaving, publication)), publication);
            }
            return new GroupChange(group.name(), leaving, List.of(), group.size() - leaving.size());
        });
    }

    public GroupChange rotate(String name) throws IOException {
        return run((state, publication) -> {
            Group group = state.groupNamed(name);
            apply(Change.rotate(group), publication);
            return new GroupChange(group.name(), List.of(), List.of(), group.size());
        });
    }

    /** Takes people out of every group, and voids their devices. */
    public List<Departure> expel(Collection<Address> addresses) throws IOException {
        return run((state, publication) -> {
            List<Departure> departures = Departures.of(state, distinct(addresses));
            apply(Change.expel(roster(state, distinct(addresses), publication)), publication);
            return departures;
        });
    }

    public static Authority requireAuthority(Engine engine) throws CloisterException {
        return engine.authority()
                .orElseThrow(() -> CloisterException.unsupported("The " + engine.kind() + " engine cannot administer"
                        + " a team. Use a native engine; `cloister doctor` says which are available."));
    }

    static Key passKey(Engine engine, Key profileKey) {
        return engine.derive(profileKey, Context.of("authority-pass"));
    }

    void enrol(Collection<Device> devices, Key auditorKey, Publication publication) throws IOException {
        List<byte[]> changes =
                devices.stream().map(device -> Change.enrol(device).bytes()).toList();
        Draft approval = new Draft(Kind.APPROVAL).time(1, clock.instant());
        for (byte[] change : changes) {
            approval = approval.bytes(2, change);
        }
        apply(changes, List.of(approval.sign(known.id(), engine, auditorKey).bytes()), publication);
    }

    void apply(List<byte[]> changes, List<byte[]> approvals, Publication publication) throws IOException {
        Authority.Proposal proposal =
                new Authority.Proposal(publication.parentIds(), changes, approvals, clock.instant());
        try (Key passKey = passKey(engine, profileKey)) {
            requireAuthority(engine).apply(passKey, Files.readAllBytes(known.authorityFile()), proposal, publication);
        }
        publication.commit();
    }

    private void apply(Change change, Publication publication) throws IOException {
        apply(List.of(change.bytes()), List.of(), publication);
    }

    /** Under the lock, so that two commands of one administrator cannot fork the log. */
    private <T> T run(Command<T> command) throws IOException {
        return FolderLock.during(known.home(), () -> {
            Publication.finishInterrupted(known);
            TeamState state = Team.read(known).current();
            return command.run(state, new Publication(known, List.of(state.entry())));
        });
    }

    private Roster roster(TeamState state, List<Address> addresses, Publication publication) throws IOException {
        List<Identity> identities = new ArrayList<>(addresses.size());
        for (Address address : addresses) {
            identities.add(state.person(address).identity());
        }
        return Roster.of(known.id(), identities, publication);
    }

    private static List<Address> without(Set<Address> unwanted, Collection<Address> addresses) {
        return distinct(
                addresses.stream().filter(each -> !unwanted.contains(each)).toList());
    }

    private static List<Address> distinct(Collection<Address> addresses) {
        return List.copyOf(new TreeSet<>(addresses));
    }
}
