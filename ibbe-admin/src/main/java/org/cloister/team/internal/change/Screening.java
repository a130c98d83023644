package org.cloister.team.internal.change;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.format.Approval;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.ObjectSource;
import org.cloister.team.internal.history.History;
import org.cloister.team.internal.log.Scratch;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.ApprovedChange;
import org.cloister.team.internal.model.Holding;
import org.cloister.team.internal.model.TeamEvent.Action;
import org.jspecify.annotations.Nullable;

/**
 * Holds approvals against a team's state and against each other, so that the enclave is given none that it would refuse,
 * and people are told why. It is not what keeps an old approval from working: the enclave makes its own checks.
 */
final class Screening {
    static final String AGAIN = " If it is still wanted, the auditor must approve it again.";

    private final Team team;
    private final TeamState state;
    private final GrantScreening grants;

    /** What the good steps so far do, which no later one may do again. */
    private final Set<Effect> effects = new HashSet<>();

    private record Effect(
            Change.Operation operation,
            @Nullable Id group,
            @Nullable Object subject) {}

    Screening(Team team, TeamState state, List<Approval> waiting) {
        this.team = team;
        this.state = state;
        this.grants = new GrantScreening(team, state.grants(), waiting);
    }

    /** A step for each change. It fails, and counts none of them, if something that it needs cannot be read. */
    List<Step> screen(Approval approval, ObjectSource rosters) throws IOException {
        List<Step> steps = new ArrayList<>();
        for (Change change : approval.changes()) {
            steps.addAll(screen(approval, change, rosters));
        }
        steps.stream().filter(Step::isGood).forEach(step -> effects.addAll(effectsOf(step)));
        return steps;
    }

    private List<Step> screen(Approval approval, Change change, ObjectSource source) throws IOException {
        Action action = actionOf(change);
        Scratch rosters = new Scratch();
        List<Identity> named = requireNonNull(change.people()).load(id -> {
            byte[] roster = source.read(id);
            rosters.store(roster);
            return roster;
        });
        List<Address> people = named.stream().map(Identity::address).sorted().toList();
        Group group = action == Action.ADD_TO_GROUP || action == Action.REMOVE_FROM_GROUP ? groupOf(change) : null;
        String name = group == null ? change.name() : group.name();
        Holding holding = action == Action.GRANT ? change.holding() : null;
        Step step = new Step(
                approval, change, rosters, new ApprovedChange(approval.time(), action, name, people, holding, null));

        if (group != null && group.deleted()) {
            return List.of(step.stoppedBy("The group has been deleted."));
        } else if (group != null && action == Action.REMOVE_FROM_GROUP) {
            return narrowed(step, group);
        }
        Optional<String> obstacle = obstacleTo(step, group, named);
        return List.of(obstacle.map(step::stoppedBy).orElse(step));
    }

    private Optional<String> obstacleTo(Step step, @Nullable Group group, List<Identity> named) throws IOException {
        for (Identity identity : named) {
            if (!isCurrent(identity)) {
                return Optional.of(identity.address() + " has been removed from the team or reset since." + AGAIN);
            }
        }
        if (effectsOf(step).stream().anyMatch(effects::contains)) {
            return Optional.of(
                    "An earlier approval does the same, or part of it. The auditor must approve any rest again.");
        }
        Change change = step.change();
        if (group != null) {
            return obstacleToAdding(
                    group, requireNonNull(change.epoch()), step.summary().people());
        } else if (step.does(Change.Operation.CREATE)) {
            boolean isNext = state.nextGroupId(requireNonNull(change.name())).equals(change.group());
            return isNext ? Optional.empty() : Optional.of("A group of that name has been created since." + AGAIN);
        } else if (step.does(Change.Operation.GRANT)) {
            return grants.obstacleTo(change, step.approval().time());
        }
        Device device = change.enrolled();
        return state.person(device.identity().address()).owns(device)
                ? Optional.of("That device is enrolled already.")
                : Optional.empty();
    }

    private Optional<String> obstacleToAdding(Group group, Id epoch, List<Address> people) throws IOException {
        if (!epoch.equals(group.epoch())) {
            if (GroupEpoch.read(team.known().charter().key(), team.objects().read(epoch))
                            .height()
                    > state.entry().height()) {
                throw History.behind();
            }
            return Optional.of("The group's key has changed since, as it does at each removal." + AGAIN);
        }
        return state.membersAmong(group, people).stream()
                .sorted()
                .findFirst()
                .map(member -> member + " is a member already."
                        + (people.size() == 1 ? "" : " The auditor must approve the others again."));
    }

    /**
     * A removal needs no approval, so it can be written anew for those who are still there. The log then does not name
     * its approval, which sync may bring back: it is spent on whoever has been removed since the auditor made it.
     */
    private List<Step> narrowed(Step step, Group group) throws IOException {
        Approval approval = step.approval();
        Id seen = approval.seen();
        if (seen == null) {
            throw Fields.malformed(Kind.APPROVAL);
        }
        Set<Address> spent =
                seen.equals(state.entry().id()) ? Set.of() : new History(team).removedSince(seen, group.id());
        List<Address> members = state.membersAmong(group, step.summary().people()).stream()
                .filter(each -> !effects.contains(new Effect(Change.Operation.REMOVE, group.id(), each)))
                .sorted()
                .toList();
        List<Address> leaving = GroupEdits.without(spent, members);
        List<Address> back = members.stream().filter(spent::contains).toList();
        List<Step> steps = new ArrayList<>();
        if (!leaving.isEmpty()) {
            steps.add(removal(approval, group, leaving));
        }
        if (!back.isEmpty()) {
            steps.add(removal(approval, group, back).stoppedBy("They have been removed and added again." + AGAIN));
        }
        return steps.isEmpty() ? List.of(step.stoppedBy("They have been removed already.")) : steps;
    }

    private Step removal(Approval approval, Group group, List<Address> people) throws IOException {
        Scratch rosters = new Scratch();
        return new Step(
                approval,
                Change.remove(group, state.rosterOf(people, rosters)),
                rosters,
                new ApprovedChange(approval.time(), Action.REMOVE_FROM_GROUP, group.name(), people, null, null));
    }

    private static List<Effect> effectsOf(Step step) {
        Change change = step.change();
        return switch (change.operation()) {
            case CREATE -> List.of(new Effect(change.operation(), change.group(), null));
            case ENROL -> List.of(new Effect(change.operation(), null, change.enrolled()));
            default ->
                step.summary().people().stream()
                        .map(person -> new Effect(change.operation(), change.group(), person))
                        .toList();
        };
    }

    private boolean isCurrent(Identity identity) throws IOException {
        Identity current = state.person(identity.address()).identity();
        if (current.generation().isEmpty() && !identity.generation().isEmpty()) {
            throw History.behind();
        }
        return current.equals(identity);
    }

    private Group groupOf(Change change) throws IOException {
        return state.group(requireNonNull(change.group())).orElseThrow(History::behind);
    }

    /** Refuses a change that {@link Auditor} would not have written. */
    private static Action actionOf(Change change) throws CloisterException {
        return switch (change.operation()) {
            case CREATE -> Action.CREATE_GROUP;
            case ADD -> Action.ADD_TO_GROUP;
            case REMOVE -> Action.REMOVE_FROM_GROUP;
            case ENROL -> Action.APPROVE_DEVICE;
            case GRANT -> Action.GRANT;
            default -> throw Fields.malformed(Kind.APPROVAL);
        };
    }
}
