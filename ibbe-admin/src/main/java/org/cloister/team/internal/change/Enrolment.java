package org.cloister.team.internal.change;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Preamble;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Person;
import org.cloister.team.internal.format.Request;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.member.OwnDevice;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.PendingRequest;

/** The requests in a team folder: a device leaves one, and the auditor picks it out by the code that its person tells. */
public final class Enrolment {
    private record Found(Id id, Request request) {}

    /** The devices that some codes stand for, and those of them that are not enrolled. */
    record Match(Set<Device> all, Map<Applicant, Device> fresh) {}

    private final KnownTeam known;
    private final RecordFolder folder;

    public Enrolment(KnownTeam known) {
        this.known = known;
        this.folder = known.folder().requests();
    }

    /** Asks to enrol this profile. Asking again keeps the device and its code, unless the device has been voided. */
    public Device request(Address address, Engine engine, Key profileKey, Instant now) throws IOException {
        return FolderLock.during(known.home(), () -> {
            TeamState state = Team.read(known).current();
            Person person = state.person(address);
            OwnDevice own = deviceFor(person, state, engine, profileKey);
            if (!person.owns(own.device()) && find(own.device()).isEmpty()) {
                try (Key key = own.unlock(engine, profileKey)) {
                    folder.write(new Request(now, own.device())
                            .sign(known.id(), engine, key)
                            .bytes());
                }
            }
            return own.device();
        });
    }

    /** The requests that could be approved and have not been, oldest first. */
    public List<PendingRequest> pending(TeamState state) throws IOException {
        Set<Device> approved = new Docket(Team.read(known), state).devices();
        List<PendingRequest> pending = new ArrayList<>();
        for (Found found : readAll(new ArrayList<>())) {
            Device device = found.request().device();
            Person person = state.person(device.identity().address());
            if (person.identity().equals(device.identity()) && !person.owns(device) && !approved.contains(device)) {
                pending.add(new PendingRequest(
                        device.identity().address(), found.request().time()));
            }
        }
        pending.sort(Comparator.comparing(PendingRequest::time).thenComparing(PendingRequest::address));
        return pending;
    }

    Inbox inbox() throws IOException {
        return new Inbox();
    }

    /** The requests, read once however many are approved. */
    final class Inbox {
        private final List<CloisterException> unread = new ArrayList<>();
        private final Map<Address, List<Found>> requests;

        private Inbox() throws IOException {
            requests = readAll(unread).stream()
                    .collect(Collectors.groupingBy(
                            found -> found.request().device().identity().address()));
        }

        /** Finds each applicant's device, or refuses them all. */
        Match match(Collection<Applicant> applicants, TeamState state) throws IOException {
            Match match = new Match(new HashSet<>(), new LinkedHashMap<>());
            for (Applicant applicant : applicants) {
                Person person = state.person(applicant.address());
                Device device = deviceWith(applicant.code(), person);
                match.all().add(device);
                if (!person.owns(device)) {
                    match.fresh().put(applicant, device);
                }
            }
            return match;
        }

        /** The device of this person that has this code, whether it is enrolled already or asks to be. */
        private Device deviceWith(Code code, Person person) throws CloisterException {
            Address address = person.identity().address();
            List<Device> asking = requests.getOrDefault(address, List.of()).stream()
                    .map(found -> found.request().device())
                    .toList();
            List<Device> devices = new ArrayList<>(asking);
            person.deliveries().keySet().forEach(keys -> devices.add(new Device(person.identity(), keys)));
            Optional<Device> match = devices.stream()
                    .filter(device -> device.code(known.id()).equals(code))
                    .findFirst();
            if (match.isPresent() && !match.get().identity().equals(person.identity())) {
                throw CloisterException.noAccess(
                        "That request dates from before " + address
                                + " was removed or reset. They must run `cloister team join` again, and tell you the new code.");
            }
            if (match.isPresent()) {
                return match.get();
            }
            if (!asking.isEmpty()) {
                throw CloisterException.damaged(
                        "No request from " + address + " has that code. Check the code with them;"
                                + " if it is right, their request has not arrived yet or someone has replaced it.");
            }
            throw unread.stream()
                    .findFirst()
                    .orElseGet(
                            () -> CloisterException.syncing(
                                    "No request from " + address + " has arrived. Check the"
                                            + " address, that they have run `cloister team join`, and that the team folder has synced."));
        }

        /** Clears away the requests of devices that have been enrolled. */
        void clear(Set<Device> devices) throws IOException {
            folder.delete(requests.values().stream()
                    .flatMap(List::stream)
                    .filter(found -> devices.contains(found.request().device()))
                    .map(Found::id)
                    .collect(Collectors.toSet()));
        }
    }

    private OwnDevice deviceFor(Person person, TeamState state, Engine engine, Key profileKey) throws IOException {
        Optional<OwnDevice> existing = OwnDevice.of(known);
        if (existing.isPresent()) {
            Device device = existing.get().device();
            if (device.identity().equals(person.identity())) {
                return existing.get();
            }
            if (state.person(device.identity().address()).owns(device)) {
                throw CloisterException.invalidInput("This profile is enrolled in " + known.name() + " as "
                        + device.identity().address()
                        + ". To join as someone else, use another profile (CLOISTER_HOME).");
            }
        }
        return OwnDevice.create(known, person.identity(), engine, profileKey);
    }

    private List<Found> find(Device device) throws IOException {
        return readAll(new ArrayList<>()).stream()
                .filter(found -> found.request().device().equals(device))
                .toList();
    }

    private List<Found> readAll(List<CloisterException> unread) throws IOException {
        List<Found> requests = new ArrayList<>();
        folder.readEach(unread, (id, bytes) -> {
            Request.read(known.id(), bytes).ifPresent(request -> requests.add(new Found(id, request)));
            Preamble.refusalOfNewer(bytes).ifPresent(newer -> Obstacles.note(unread, newer));
        });
        return requests;
    }
}
