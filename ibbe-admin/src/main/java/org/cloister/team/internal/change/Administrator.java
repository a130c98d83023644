package org.cloister.team.internal.change;

import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.Roster;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.machine.Register;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Approvals;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Departure;
import org.cloister.team.internal.model.GrantChange;
import org.cloister.team.internal.model.GroupChange;
import org.cloister.team.internal.model.GroupSync;
import org.cloister.team.internal.model.Holding;
import org.cloister.team.internal.model.Merge;
import org.cloister.team.internal.model.Partitioning;
import org.cloister.team.internal.publish.Proposer;
import org.cloister.team.internal.publish.Publication;
import org.cloister.team.internal.publish.Upkeep;
import org.jspecify.annotations.Nullable;

/**
 * Changes a team through its authority. Each method makes at most one log entry, and does all that it was asked or
 * nothing. The checks on this side only put refusals into words: the enclave makes its own.
 */
public final class Administrator {
    /** One command's work on the team's current state. */
    private interface Command<T> {
        T run(Team team, TeamState state, Publication publication) throws IOException;
    }

    /** The auditor's key, where this profile holds it too. The caller closes it. */
    public interface OwnAuditor {
        Optional<Key> key() throws IOException;
    }

    private final KnownTeam known;
    private final Proposer proposer;
    private final Upkeep upkeep;
    private final Consumer<Merge> merges;
    private OwnAuditor auditor = Optional::empty;

    /**
     * The engine must be the one that sealed the authority. The keys stay the caller's.
     *
     * @param upkeep as earlier commands left it, so that less is read again
     * @param merges hears of each fork that a command merges on its way
     */
    public Administrator(
            KnownTeam known,
            Engine engine,
            Key profileKey,
            InstantSource clock,
            Upkeep upkeep,
            Consumer<Merge> merges) {
        this.known = known;
        this.proposer = new Proposer(known, engine, profileKey, clock);
        this.upkeep = upkeep;
        this.merges = merges;
    }

    /** Lets a merge make grants again, which takes a new approval. The key is asked for only then. */
    public Administrator alsoAuditing(OwnAuditor own) {
        auditor = own;
        return this;
    }

    /** Enrols the device that has this code, and returns false if it was enrolled already. */
    public boolean approve(Address address, Code code, Key auditorKey) throws IOException {
        return !approve(List.of(new Applicant(address, code)), auditorKey).isEmpty();
    }

    /** Enrols the devices that have these codes, all or none, and returns those who were not enrolled already. */
    public List<Applicant> approve(Collection<Applicant> applicants, Key auditorKey) throws IOException {
        return run((_, state, publication) -> {
            Enrolment.Inbox inbox = new Enrolment(known).inbox();
            Enrolment.Match match = inbox.match(applicants, state);
            if (!match.fresh().isEmpty()) {
                proposer.enrol(match.fresh().values(), auditorKey, publication);
            }
            inbox.clear(match.all());
            return List.copyOf(match.fresh().keySet());
        });
    }

    /** Applies what a separate auditor has approved, and clears away the approvals that are used or void. */
    public Approvals issue() throws IOException {
        return run((team, state, publication) -> {
            Docket docket = new Docket(team, state);
            List<Step> steps = new Issuer(proposer, publication).apply(docket.nextBatch(), List.of());
            docket.settle(steps);
            return docket.summaryOf(steps);
        });
    }

    public GroupChange createGroup(String name, Collection<Address> members) throws IOException {
        return run((_, state, publication) -> {
            GroupChange creation = GroupEdits.creation(state, name, members);
            apply(
                    Change.create(Id.random(), creation.group(), state.rosterOf(creation.changed(), publication)),
                    publication);
            return creation;
        });
    }

    /** Adds those who are not members yet. They need not have enrolled. */
    public GroupChange add(String name, Collection<Address> people) throws IOException {
        return run((_, state, publication) -> {
            Group group = state.groupNamed(name);
            GroupChange addition = GroupEdits.addition(state, group, people);
            if (!addition.changed().isEmpty()) {
                apply(Change.add(group, state.rosterOf(addition.changed(), publication)), publication);
            }
            return addition;
        });
    }

    /** Refuses anyone who is not a member. */
    public GroupChange remove(String name, Collection<Address> people) throws IOException {
        return run((team, state, publication) -> {
            Group group = state.groupNamed(name);
            GroupChange removal = GroupEdits.removal(team, state, group, people);
            if (!removal.changed().isEmpty()) {
                apply(Change.remove(group, state.rosterOf(removal.changed(), publication)), publication);
            }
            return removal;
        });
    }

    /**
     * Makes a group match a list. In a two-person team it removes at once, and adds only those whose approvals have
     * arrived and agree with the list: the removal would void them.
     */
    public GroupSync sync(String name, Collection<Address> list, GroupSync.Consent consent) throws IOException {
        return run((team, state, publication) -> {
            Group group = state.groupNamed(name);
            GroupSync plan = GroupEdits.sync(state, group, list);
            consent.to(plan);
            boolean twoPerson = known.charter().twoPerson();
            List<Change> own = new ArrayList<>();
            if (!twoPerson && !plan.added().isEmpty()) {
                own.add(Change.add(group, state.rosterOf(plan.added(), publication)));
            }
            if (!plan.removed().isEmpty()) {
                own.add(Change.remove(group, state.rosterOf(plan.removed(), publication)));
            }
            Issuer issuer = new Issuer(proposer, publication);
            if (!twoPerson) {
                issuer.apply(List.of(), own);
                return plan;
            }
            Docket docket = new Docket(team, state);
            List<Step> issued = issuer.apply(docket.additionsThatAgreeWith(group, plan), own).stream()
                    .filter(Step::isGood)
                    .toList();
            docket.settle(issued);
            return plan.admitting(Step.peopleIn(issued));
        });
    }

    public GroupChange rotate(String name) throws IOException {
        return run((_, state, publication) -> {
            Group group = state.groupNamed(name);
            apply(Change.rotate(group), publication);
            return new GroupChange(group.name(), List.of(), List.of(), group.size());
        });
    }

    /** With no size, partitions follow the group's size from now on. */
    public Partitioning repartition(String name, @Nullable Integer size) throws IOException {
        int fixed = GroupEdits.partitionSize(size);
        return run((_, state, publication) -> {
            apply(Change.repartition(state.groupNamed(name), fixed), publication);
            TeamState after = Team.read(known).newest();
            return GroupEdits.partitioning(after, after.groupNamed(name));
        });
    }

    /** Returns the group as it was. */
    public Group delete(String name) throws IOException {
        return run((_, state, publication) -> {
            Group group = state.groupNamed(name);
            apply(Change.delete(group), publication);
            return group;
        });
    }

    /** Approves and grants at once. They need not have enrolled. */
    public GrantChange grant(Address address, Terms terms, Key auditorKey) throws IOException {
        return run((_, state, publication) -> {
            Holding held = state.grants().holdingOf(address);
            GrantChange plan = new GrantChange(address, held, GrantEdits.granted(held, terms));
            if (!plan.isEmpty()) {
                proposer.approveAndApply(List.of(GrantEdits.grant(state, plan)), auditorKey, publication);
            }
            return plan;
        });
    }

    /**
     * Does as much of a grant as needs no key of the auditor's. It issues an approval that waits and agrees. Otherwise
     * it only takes away the numbers that the grant would lower: a lower one meets other policies, so it is a grant too.
     */
    public GrantChange grantUnapproved(Address address, Terms terms) throws IOException {
        return run((team, state, publication) -> {
            Holding held = state.grants().holdingOf(address);
            Holding wanted = GrantEdits.granted(held, terms);
            Docket docket = new Docket(team, state);
            List<Step> agreeing = docket.grantsTo(address).stream()
                    .filter(step -> step.isGood() && step.change().holding().equals(wanted))
                    .toList();
            if (!agreeing.isEmpty()) {
                Step approved = agreeing.getFirst();
                proposer.apply(
                        List.of(approved.change().bytes()),
                        List.of(approved.approval().record().bytes()),
                        publication);
                docket.settle(agreeing);
                return new GrantChange(address, held, wanted);
            }
            GrantChange plan = new GrantChange(address, held, held.beyond(GrantEdits.lowered(held, terms)));
            if (!plan.isEmpty()) {
                apply(GrantEdits.ungrant(state, plan), publication);
            }
            return plan;
        });
    }

    /**
     * Takes away these attributes, of which a bare name stands for all its values, and their key policy if that is asked
     * for. With neither it takes all that they hold.
     */
    public GrantChange ungrant(Address address, List<String> attributes, boolean keyPolicy) throws IOException {
        return run((team, state, publication) -> {
            GrantChange plan = GrantEdits.withdrawal(team, address, attributes, keyPolicy);
            apply(GrantEdits.ungrant(state, plan), publication);
            return plan;
        });
    }

    /** Starts an attribute epoch, or the first, and returns how many holders got a key for it. */
    public int rotateAttributes() throws IOException {
        return run((_, state, publication) -> {
            int holders = state.grants().holdings().size();
            List<Id> heads =
                    new Register(known).heads().stream().map(SignedRecord::id).toList();
            apply(Change.rotateAttributes(heads), publication);
            return holders;
        });
    }

    /** Takes people out of every group and takes away their terms, and voids their devices and their approvals. */
    public List<Departure> expel(Collection<Address> people) throws IOException {
        return renew(people, Change::expel);
    }

    /** The same, but they keep their groups and terms. */
    public List<Departure> reset(Collection<Address> people) throws IOException {
        return renew(people, Change::reset);
    }

    /** Merges the log if it is forked, and makes again what this merge or an earlier one took out and nobody removed. */
    public Merge merge(Merger.Consent consent) throws IOException {
        return FolderLock.during(known.home(), () -> Merger.merge(proposer, auditor, upkeep.prepare(), consent));
    }

    private void apply(Change change, Publication publication) throws IOException {
        proposer.apply(List.of(change.bytes()), List.of(), publication);
    }

    private List<Departure> renew(Collection<Address> people, Function<Roster, Change> change) throws IOException {
        return run((team, state, publication) -> {
            List<Departure> departures = Departures.of(team, people);
            List<Address> distinct = departures.stream().map(Departure::address).toList();
            apply(change.apply(state.rosterOf(distinct, publication)), publication);
            return departures;
        });
    }

    /** Under the lock, so that two commands of one administrator cannot fork the log. */
    private <T> T run(Command<T> command) throws IOException {
        return FolderLock.during(known.home(), () -> {
            Team team = upkeep.prepare();
            if (Merger.isDue(team)) {
                // So that a removal never waits for a repair.
                merges.accept(Merger.merge(proposer, auditor, team, Merger.NO_CONSENT));
                team = upkeep.prepare();
            }
            TeamState state = team.current();
            return command.run(team, state, new Publication(team, List.of(state.entry())));
        });
    }
}
