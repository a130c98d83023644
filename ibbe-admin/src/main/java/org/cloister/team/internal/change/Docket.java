package org.cloister.team.internal.change;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.format.Approval;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Approvals;
import org.cloister.team.internal.model.GroupSync;

/** The approvals that wait in a team's folder, as of one state. It needs no key, and no bad file stops it. */
public final class Docket {
    /** Approvals are longer than their changes, so this many bytes of them fit one log entry. */
    private static final int ROOM = 2_000_000;

    private final KnownTeam known;
    private final ApprovalFolder folder;
    private final List<Approvals.Unread> unread = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<Approval> issuedBefore = new ArrayList<>();

    public Docket(Team team, TeamState state) throws IOException {
        known = team.known();
        folder = new ApprovalFolder(known);
        List<Approval> waiting = folder.readAll(unread);
        Screening screening = new Screening(team, state, waiting);
        for (Approval approval : waiting) {
            try {
                if (isInLog(approval, team)) {
                    issuedBefore.add(approval);
                } else {
                    steps.addAll(screening.screen(approval, folder.rostersOf(approval)::read));
                }
            } catch (CloisterException e) {
                unread.add(new Approvals.Unread(folder.fileOf(approval), e));
            }
        }
    }

    public Approvals summary() {
        return summaryOf(removalsLast(steps));
    }

    /** What is to be said if these steps are the ones that are dealt with. */
    Approvals summaryOf(List<Step> taken) {
        return new Approvals(
                taken.stream().filter(Step::isGood).map(Step::summary).toList(),
                taken.stream().filter(step -> !step.isGood()).map(Step::summary).toList(),
                List.copyOf(unread),
                approvalsOf(steps).size() - approvalsOf(taken).size());
    }

    /** The steps, good or not, of as many of the oldest approvals as one entry holds. */
    List<Step> nextBatch() {
        Set<Id> fitting = new HashSet<>();
        long bytes = 0;
        for (Approval approval : approvalsOf(steps)) {
            bytes += approval.record().bytes().length;
            if (fitting.isEmpty() || bytes <= ROOM) {
                fitting.add(approval.id());
            }
        }
        return removalsLast(steps.stream()
                .filter(step -> fitting.contains(step.approval().id()))
                .toList());
    }

    List<Step> good(Predicate<Step> wanted) {
        return steps.stream().filter(Step::isGood).filter(wanted).toList();
    }

    /** The additions of those approvals that do nothing but what this plan does. */
    List<Step> additionsThatAgreeWith(Group group, GroupSync plan) {
        Set<Address> added = Set.copyOf(plan.added());
        Set<Address> removed = Set.copyOf(plan.removed());
        Set<Id> differing =
                good(step -> !(step.addsTo(group) ? added : removed)
                                .containsAll(step.summary().people()))
                        .stream()
                        .map(step -> step.approval().id())
                        .collect(Collectors.toSet());
        return good(step ->
                step.addsTo(group) && !differing.contains(step.approval().id()));
    }

    /** Whom a good approval would let in. */
    Set<Address> newcomers() {
        return Step.peopleIn(good(step -> !step.does(Change.Operation.REMOVE)));
    }

    Set<Device> devices() {
        return good(step -> step.does(Change.Operation.ENROL)).stream()
                .map(step -> step.change().enrolled())
                .collect(Collectors.toSet());
    }

    /** The approvals, good or not, that concern a group. */
    List<Approval> about(Id group) {
        return approvalsOf(steps.stream()
                .filter(step -> group.equals(step.change().group()))
                .toList());
    }

    /** The grants, good or not, to one person. */
    List<Step> grantsTo(Address address) {
        return steps.stream()
                .filter(step -> step.does(Change.Operation.GRANT)
                        && step.change().person().address().equals(address))
                .toList();
    }

    /** Clears away the approvals of these steps and those that the log holds already, after the requests that they answer. */
    void settle(List<Step> taken) throws IOException {
        List<Approval> settled = new ArrayList<>(issuedBefore);
        settled.addAll(approvalsOf(taken));
        Set<Device> devices = settled.stream()
                .flatMap(approval -> approval.changes().stream())
                .filter(change -> change.operation() == Change.Operation.ENROL)
                .map(Change::enrolled)
                .collect(Collectors.toSet());
        if (!devices.isEmpty()) {
            new Enrolment(known).inbox().clear(devices);
        }
        folder.delete(settled);
    }

    static List<Approval> approvalsOf(List<Step> steps) {
        Map<Id, Approval> approvals = new LinkedHashMap<>();
        steps.forEach(step -> approvals.put(step.approval().id(), step.approval()));
        return List.copyOf(approvals.values());
    }

    /** A removal ends the epoch that the additions were approved for. */
    private static List<Step> removalsLast(List<Step> steps) {
        return steps.stream()
                .sorted(Comparator.comparing((Step step) -> step.does(Change.Operation.REMOVE)))
                .toList();
    }

    /** An entry's approvals are objects, which spares reading the log for one that was never used. */
    private static boolean isInLog(Approval approval, Team team) throws IOException {
        try {
            team.objects().read(approval.id());
        } catch (CloisterException absent) {
            return false;
        }
        for (SignedRecord entry : team.entries()) {
            if (LogEntry.read(entry).approvals().contains(approval.id())) {
                return true;
            }
        }
        return false;
    }
}
