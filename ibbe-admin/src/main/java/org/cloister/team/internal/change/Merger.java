package org.cloister.team.internal.change;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.format.Approval;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.LogGraph;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.GrantChange;
import org.cloister.team.internal.model.Merge;
import org.cloister.team.internal.publish.Proposer;
import org.cloister.team.internal.publish.Publication;

/**
 * Ends a fork in two steps (R11). The enclave's merge keeps what every branch has. Then what it took out, and nobody
 * removed, is made again like any other change, so under R9. The second step goes by the log alone: after a crash
 * between the two, any administrator can take it.
 */
public final class Merger {
    /** Is told why a branch can be merged only without its state, and throws unless that is to be done. */
    public interface Consent {
        void give(String situation) throws IOException;
    }

    /** For every command but a repair. */
    public static final Consent NO_CONSENT = situation -> {
        throw CloisterException.syncing(
                situation + " If they cannot, or their profile is lost, run that command here to merge without it.");
    };

    private static final int MAX_PARENTS = 8;

    // What surely fits one entry, and one call of the enclave.
    private static final int GROUPS_AT_ONCE = 64;
    private static final int DEVICES_AT_ONCE = 1000;
    private static final int GRANTS_AT_ONCE = 200;
    private static final int APPROVAL_BYTES_AT_ONCE = 3 << 20;

    private final Proposer proposer;
    private final Administrator.OwnAuditor auditor;
    private final KnownTeam known;
    private final Team before;
    private final Consent consent;
    private final List<Rescue> rescues = new ArrayList<>();

    /** Those that were read, as this merge's own entries replace them. */
    private final List<SignedRecord> heads;

    private final Set<Id> approvalsRead = new HashSet<>();
    private final Map<Device, Approval> approvals = new HashMap<>();

    private Merger(Proposer proposer, Administrator.OwnAuditor auditor, Team team, Consent consent) {
        this.proposer = proposer;
        this.auditor = auditor;
        this.known = team.known();
        this.before = team;
        this.heads = new ArrayList<>(team.log().heads());
        this.consent = consent;
    }

    /** Whether the log is forked, or ends in a merge whose second step may be missing. It reads no history. */
    public static boolean isDue(Team team) {
        List<TeamState> heads = team.heads();
        return heads.size() > 1
                || heads.stream().anyMatch(head -> head.entry().parents().size() > 1);
    }

    /** Once the branches are merged it does not fail for want of a record, since a removal may be waiting. */
    static Merge merge(Proposer proposer, Administrator.OwnAuditor auditor, Team team, Consent consent)
            throws IOException {
        return new Merger(proposer, auditor, team, consent).run();
    }

    private Merge run() throws IOException {
        LogGraph.requireRecent(before);
        TeamState merged = mergeHeads();
        int branches = before.heads().size();
        List<String> namesakes = branches > 1 ? merged.namesakes() : List.of();
        try {
            ForkedChanges changes = new ForkedChanges(before);
            Arrears arrears = Arrears.of(changes, merged);
            List<Address> voided = voided(changes, merged);
            boolean waits = known.charter().twoPerson();
            makeAgain(waits ? Map.of() : arrears.additions(), arrears.enrolments());
            return new Merge(
                    branches,
                    waits ? List.of() : arrears.summary(),
                    waits ? arrears.summary() : List.of(),
                    arrears.dropped(),
                    Arrears.ownersOf(arrears.enrolments().keySet()),
                    voided,
                    namesakes,
                    grantAgain(arrears.grants()),
                    null);
        } catch (CloisterException e) {
            if (e.getCause() instanceof IOException) {
                throw e; // No record is wanting: this machine has failed.
            }
            return new Merge(
                    branches,
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    namesakes,
                    new Merge.Grants(List.of(), List.of(), List.of()),
                    e.getMessage());
        }
    }

    private TeamState mergeHeads() throws IOException {
        while (heads.size() > 1) {
            advanceTo(mergeSome());
        }
        return undisturbed().current();
    }

    private void apply(List<byte[]> changes, List<byte[]> used, Publication publication) throws IOException {
        proposer.apply(changes, used, publication);
        advanceTo(publication.signed());
    }

    private void advanceTo(SignedRecord entry) {
        heads.removeIf(head -> entry.parents().contains(head.id()));
        heads.addFirst(entry);
    }

    /** An addition that followed a removal which was not weighed would undo it, so nothing builds on a newer entry. */
    private Team undisturbed() throws IOException {
        Team team = before.again();
        if (!team.current().entry().id().equals(heads.getFirst().id())) {
            throw CloisterException.syncing(
                    "More of the log of " + known.name() + " arrived while it was being merged. Try again.");
        }
        return team;
    }

    /** Returns an entry that joins two branches or more. */
    private SignedRecord mergeSome() throws IOException {
        Publication publication =
                new Publication(before, heads.stream().limit(MAX_PARENTS).toList());
        try {
            proposer.propose(publication, List.of(), List.of(), publication);
        } catch (CloisterException e) {
            if (!isForWantOfRecord(e)) {
                throw e;
            }
            Rescue rescue = Rescue.of(before.again(), heads).orElseThrow(() -> e);
            consent.give(rescue.situation());
            rescues.add(rescue);
            return rescue.carryOut(proposer);
        }
        publication.commit();
        return publication.signed();
    }

    private static boolean isForWantOfRecord(CloisterException e) {
        return e.reason() == CloisterException.Reason.SYNCING || e.reason() == CloisterException.Reason.DAMAGED;
    }

    private List<Address> voided(ForkedChanges changes, TeamState merged) throws IOException {
        Set<Device> standing = new HashSet<>();
        List<TeamState> readable = new ArrayList<>(before.heads());
        for (Rescue rescue : rescues) {
            standing.addAll(rescue.enrolled());
            readable.removeIf(head -> head.entry().id().equals(rescue.lostHead()));
        }
        for (Device device : changes.enrolments().keySet()) {
            for (TeamState head : readable) {
                if (head.person(device.identity().address()).owns(device)) {
                    standing.add(device);
                }
            }
        }
        List<Device> voided = new ArrayList<>();
        for (Device device : standing) {
            if (!merged.person(device.identity().address()).identity().equals(device.identity())) {
                voided.add(device);
            }
        }
        return Arrears.ownersOf(voided);
    }

    private void makeAgain(Map<Group, List<Address>> additions, Map<Device, LogEntry> enrolments) throws IOException {
        for (LogEntry entry : enrolments.values()) {
            readApprovals(entry);
        }
        var groups = additions.entrySet().iterator();
        var devices = enrolments.keySet().iterator();
        while (groups.hasNext() || devices.hasNext()) {
            Team team = undisturbed();
            TeamState state = team.current();
            Publication publication = new Publication(team, List.of(state.entry()));
            List<byte[]> changes = new ArrayList<>();
            Map<Id, byte[]> used = new HashMap<>();
            for (long bytes = 0;
                    devices.hasNext() && changes.size() < DEVICES_AT_ONCE && bytes < APPROVAL_BYTES_AT_ONCE; ) {
                Device device = devices.next();
                Approval approval = approvalOf(device);
                if (!used.containsKey(approval.id())) {
                    byte[] record = approval.record().bytes();
                    used.put(approval.id(), record);
                    bytes += record.length;
                }
                changes.add(Change.enrol(device).bytes());
            }
            for (int count = 0; groups.hasNext() && count < GROUPS_AT_ONCE; count++) {
                Map.Entry<Group, List<Address>> group = groups.next();
                changes.add(Change.add(group.getKey(), state.rosterOf(group.getValue(), publication))
                        .bytes());
            }
            apply(changes, List.copyOf(used.values()), publication);
        }
    }

    /** The merge has ended the epoch that they were approved for, so only the auditor's key can. */
    private Merge.Grants grantAgain(GrantArrears arrears) throws IOException {
        List<GrantChange> due = arrears.due();
        Optional<Key> own = due.isEmpty() ? Optional.empty() : auditor.key();
        if (own.isEmpty()) {
            return new Merge.Grants(List.of(), due, arrears.beaten());
        }
        try (Key auditorKey = own.get()) {
            for (int from = 0; from < due.size(); from += GRANTS_AT_ONCE) {
                Team team = undisturbed();
                TeamState state = team.current();
                List<Change> changes = new ArrayList<>();
                for (GrantChange plan : due.subList(from, Math.min(due.size(), from + GRANTS_AT_ONCE))) {
                    changes.add(GrantEdits.grant(state, plan));
                }
                Publication publication = new Publication(team, List.of(state.entry()));
                proposer.approveAndApply(changes, auditorKey, publication);
                advanceTo(publication.signed());
            }
        }
        return new Merge.Grants(due, List.of(), arrears.beaten());
    }

    /** An approval of a device holds for as long as its person's generation does, so the auditor is not asked again. */
    private void readApprovals(LogEntry entry) throws IOException {
        for (Id id : entry.approvals()) {
            if (approvalsRead.add(id)) {
                Approval approval = Approval.read(
                                known.charter(), before.objects().read(id))
                        .orElseThrow(() -> Fields.malformed(Kind.APPROVAL));
                approval.changes().stream()
                        .filter(change -> change.operation() == Change.Operation.ENROL)
                        .forEach(change -> approvals.put(change.enrolled(), approval));
            }
        }
    }

    private Approval approvalOf(Device device) throws CloisterException {
        Approval approval = approvals.get(device);
        if (approval == null) {
            throw Fields.malformed(Kind.LOG_ENTRY);
        }
        return approval;
    }
}
