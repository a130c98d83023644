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
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.log.LogGraph;
import org.cloister.team.internal.log.LogGraph.Node;
import org.cloister.team.internal.log.StateObjects;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.publish.Proposer;
import org.cloister.team.internal.publish.Publication;

/**
 * The merge of a branch whose state is not here into one whose state is. The enclave does the lost branch's removals,
 * resets and deletions again from the log. That takes out more than a merge of two states would, so it needs consent.
 */
final class Rescue {
    private final Team team;
    private final LogGraph graph;
    private final Node kept;
    private final Node lost;

    private Rescue(Team team, SignedRecord kept, SignedRecord lost) throws IOException {
        this.team = team;
        this.graph = LogGraph.whole(team);
        this.kept = nodeOf(kept);
        this.lost = nodeOf(lost);
    }

    /** Empty unless one head's state is whole and another's is not. It reads all of them. */
    static Optional<Rescue> of(Team team, List<SignedRecord> heads) throws IOException {
        List<SignedRecord> whole = new ArrayList<>();
        List<SignedRecord> broken = new ArrayList<>();
        for (SignedRecord head : heads) {
            (isWhole(head, team) ? whole : broken).add(head);
        }
        return whole.isEmpty() || broken.isEmpty()
                ? Optional.empty()
                : Optional.of(new Rescue(team, whole.getFirst(), broken.getFirst()));
    }

    /** What is wrong, and the better way out. */
    String situation() {
        String administrator = lost.entry().administrator();
        return "The log of the team " + team.known().name() + " has forked, and the state of the branch of "
                + administrator + " is not all here. It may be on its way; if not, " + administrator
                + " can put it back with `cloister team check --repair`.";
    }

    Id lostHead() {
        return lost.entry().record().id();
    }

    /** The devices that only the lost branch has enrolled. */
    Set<Device> enrolled() {
        Set<Device> devices = new HashSet<>();
        for (Node node : graph.oldestFirst()) {
            if (lost.follows(node) && !kept.follows(node)) {
                node.entry().changes().stream()
                        .filter(change -> change.operation() == Change.Operation.ENROL)
                        .forEach(change -> devices.add(change.enrolled()));
            }
        }
        return devices;
    }

    /** Returns the entry that it has published. */
    SignedRecord carryOut(Proposer proposer) throws IOException {
        Map<Id, LogEntry> log = new HashMap<>();
        graph.oldestFirst().forEach(node -> log.put(node.entry().record().id(), node.entry()));
        Publication publication = new Publication(
                team, List.of(kept.entry().record(), lost.entry().record()));
        proposer.proposeRescue(publication, lostHead(), new Authority.Storage() {
            @Override
            public byte[] load(byte[] id) throws IOException {
                LogEntry entry = log.get(Id.of(id));
                return entry == null ? publication.load(id) : entry.record().bytes();
            }

            @Override
            public void store(byte[] record) throws IOException {
                publication.store(record);
            }
        });
        publication.commit();
        return publication.signed();
    }

    private Node nodeOf(SignedRecord head) {
        return graph.oldestFirst().stream()
                .filter(node -> node.entry().record().id().equals(head.id()))
                .findFirst()
                .orElseThrow();
    }

    private static boolean isWhole(SignedRecord head, Team team) throws IOException {
        StateObjects state = new StateObjects(team.objects());
        state.add(head);
        try {
            for (Id id : state.all()) {
                team.objects().read(id);
            }
            return true;
        } catch (CloisterException _) {
            return false;
        }
    }
}
