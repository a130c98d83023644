package org.cloister.team.internal.change;

import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.team.internal.format.Approval;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Scratch;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.GrantChange;
import org.cloister.team.internal.model.GroupChange;
import org.cloister.team.internal.model.GroupSync;
import org.cloister.team.internal.model.Holding;

/**
 * A separate auditor's side. Each method leaves at most one approval in the team's folder, and tells what will have
 * happened once an administrator has issued it.
 */
public final class Auditor {
    /** Up to so many newcomers get a change each, so that what voids one's approval spares the others'. */
    private static final int MAX_SINGLY = 64;

    private interface Command<T> {
        T run(TeamState state, Docket docket) throws IOException;
    }

    private final KnownTeam known;
    private final Engine engine;
    private final Key auditorKey;
    private final InstantSource clock;

    /** Any engine will do. The key stays the caller's. */
    public Auditor(KnownTeam known, Engine engine, Key auditorKey, InstantSource clock) {
        this.known = known;
        this.engine = engine;
        this.auditorKey = auditorKey;
        this.clock = clock;
    }

    /** Approves the devices that have these codes, all or none, and returns those who are not enrolled already. */
    public List<Applicant> approve(Collection<Applicant> applicants) throws IOException {
        return run((state, docket) -> {
            Map<Applicant, Device> fresh =
                    new Enrolment(known).inbox().match(applicants, state).fresh();
            Set<Device> approved = docket.devices();
            List<Change> changes = fresh.values().stream()
                    .filter(device -> !approved.contains(device))
                    .map(Change::enrol)
                    .toList();
            leave(state, changes, new Scratch(), List.of());
            return List.copyOf(fresh.keySet());
        });
    }

    /** It replaces a waiting approval to create a group of that name. */
    public GroupChange createGroup(String name, Collection<Address> members) throws IOException {
        return run((state, docket) -> {
            GroupChange creation = GroupEdits.creation(state, name, members);
            Id id = state.nextGroupId(creation.group());
            Scratch rosters = new Scratch();
            Change change = Change.create(id, creation.group(), state.rosterOf(creation.changed(), rosters));
            leave(state, List.of(change), rosters, docket.about(id));
            return creation;
        });
    }

    public GroupChange add(String name, Collection<Address> people) throws IOException {
        return run((state, docket) -> {
            Group group = groupNamed(name, state, docket);
            GroupChange addition = GroupEdits.addition(state, group, people);
            Set<Address> approved = Step.peopleIn(docket.good(step -> step.addsTo(group)));
            Scratch rosters = new Scratch();
            leave(
                    state,
                    additions(state, group, GroupEdits.without(approved, addition.changed()), rosters),
                    rosters,
                    List.of());
            return addition;
        });
    }

    /** It replaces all that waits for this group, since the list says who is to be in it. */
    public GroupSync sync(String name, Collection<Address> list, GroupSync.Consent consent) throws IOException {
        return run((state, docket) -> {
            Group group = groupNamed(name, state, docket);
            GroupSync plan = GroupEdits.sync(state, group, list);
            consent.to(plan);
            Scratch rosters = new Scratch();
            List<Change> changes = additions(state, group, plan.added(), rosters);
            if (!plan.removed().isEmpty()) {
                changes.add(Change.remove(group, state.rosterOf(plan.removed(), rosters)));
            }
            leave(state, changes, rosters, docket.about(group.id()));
            return plan;
        });
    }

    /** It builds on a grant to that person that waits, and replaces it. */
    public GrantChange grant(Address address, Terms terms) throws IOException {
        return run((state, docket) -> {
            List<Step> waiting = docket.grantsTo(address);
            Holding held = state.grants().holdingOf(address);
            Holding expected = waiting.stream()
                    .filter(Step::isGood)
                    .map(step -> step.change().holding())
                    .findFirst()
                    .orElse(held);
            GrantChange plan = new GrantChange(address, held, GrantEdits.granted(expected, terms));
            List<Change> changes = plan.isEmpty() ? List.of() : List.of(GrantEdits.grant(state, plan));
            leave(state, changes, new Scratch(), Docket.approvalsOf(waiting));
            return plan;
        });
    }

    private static Group groupNamed(String name, TeamState state, Docket docket) throws IOException {
        if (state.findGroup(name).isEmpty()
                && !docket.about(state.nextGroupId(name)).isEmpty()) {
            throw CloisterException.invalidInput(
                    "The group " + name + " has been approved, but not yet issued. Have an"
                            + " administrator run `cloister team issue` first, or run `cloister group create` again with everyone.");
        }
        return state.groupNamed(name);
    }

    private static List<Change> additions(TeamState state, Group group, List<Address> people, Scratch rosters)
            throws IOException {
        List<Change> changes = new ArrayList<>();
        for (List<Address> some : people.size() > MAX_SINGLY
                ? List.of(people)
                : people.stream().map(List::of).toList()) {
            changes.add(Change.add(group, state.rosterOf(some, rosters)));
        }
        return changes;
    }

    private void leave(TeamState state, List<Change> changes, Scratch rosters, List<Approval> replaced)
            throws IOException {
        ApprovalFolder folder = new ApprovalFolder(known);
        List<Approval> outdated = new ArrayList<>(replaced);
        if (!changes.isEmpty()) {
            Approval approval =
                    Approval.sign(known.id(), changes, state.entry().id(), clock.instant(), engine, auditorKey);
            folder.write(approval, rosters);
            outdated.removeIf(other -> other.id().equals(approval.id()));
        }
        folder.delete(outdated);
    }

    private <T> T run(Command<T> command) throws IOException {
        return FolderLock.during(known.home(), () -> {
            Team team = Team.read(known);
            TeamState state = team.current();
            return command.run(state, new Docket(team, state));
        });
    }
}
