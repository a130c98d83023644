package org.cloister.team.internal.check;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.change.Arrears;
import org.cloister.team.internal.format.Approval;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.log.Team;

/**
 * Holds every entry of a log to the rules that its enclave follows. An ordinary reading checks only the newest entries'
 * signatures, and trusts the rest by their hashes. A breach means that someone has had the team's key outside an enclave.
 */
public final class LogAudit {
    private final Team team;
    private final Charter charter;
    private final Path place;
    private final Map<Id, Long> heights = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();

    private LogAudit(Team team) {
        this.team = team;
        this.charter = team.known().charter();
        this.place = team.known().folder().log().path();
    }

    /** Oldest first. An entry that is missing is no finding here, but an obstacle of the team's. */
    public static List<Finding> findings(Team team) throws IOException {
        return new LogAudit(team).run();
    }

    /** What merges have left to be made again. Empty while that cannot be told, for which a check has other findings. */
    static List<Finding> arrears(Team team) throws IOException {
        try {
            return team.obstacle().isPresent() ? List.of() : Arrears.of(team).findings(team.known());
        } catch (CloisterException _) {
            return List.of();
        }
    }

    private List<Finding> run() throws IOException {
        List<SignedRecord> entries = team.entries().reversed();
        entries.forEach(entry -> heights.put(entry.id(), entry.height()));
        Set<SignedRecord> unsigned = Set.copyOf(
                entries.parallelStream().filter(entry -> !isSigned(entry)).toList());
        for (SignedRecord record : entries) {
            try {
                LogEntry entry = LogEntry.read(record);
                breachUnless(!unsigned.contains(record), entry, "does not bear the team's signature");
                breachUnless(hasRightHeight(record), entry, "is not one higher than the entries that it follows");
                breachUnless(
                        record.parents().size() < 2 || entry.changes().isEmpty(),
                        entry,
                        "is a merge that makes changes");
                breachUnless(isApproved(entry), entry, "lets someone in without the auditor's approval");
            } catch (CloisterException e) {
                findings.add(Finding.of(place, e));
            }
        }
        return findings;
    }

    private boolean isSigned(SignedRecord entry) {
        return Envelope.parse(entry.bytes())
                .flatMap(envelope ->
                        envelope.verify(charter.team(), charter.key().signer()))
                .isPresent();
    }

    private boolean hasRightHeight(SignedRecord entry) {
        List<Long> parents = entry.parents().stream()
                .map(heights::get)
                .filter(Objects::nonNull)
                .toList();
        long least = parents.stream().mapToLong(height -> height + 1).max().orElse(0);
        return parents.size() == entry.parents().size() ? entry.height() == least : entry.height() >= least;
    }

    private boolean isApproved(LogEntry entry) throws IOException {
        Set<Id> approved = new HashSet<>();
        for (Id id : entry.approvals()) {
            Optional<Approval> approval = Approval.read(charter, team.objects().read(id));
            if (approval.isEmpty()) {
                return false;
            }
            approval.get().changes().forEach(change -> approved.add(Id.hash(change.bytes())));
        }
        return entry.changes().stream()
                .filter(this::needsApproval)
                .allMatch(change -> approved.contains(Id.hash(change.bytes())));
    }

    private boolean needsApproval(Change change) {
        return switch (change.operation()) {
            case ENROL, REPLICATE, GRANT -> true;
            case CREATE, ADD -> charter.twoPerson();
            case REMOVE, ROTATE, REPARTITION, DELETE, RESET, EXPEL, UNGRANT, ROTATE_ATTRIBUTES -> false;
        };
    }

    private void breachUnless(boolean holds, LogEntry entry, String breach) {
        if (!holds) {
            findings.add(Finding.Kind.DAMAGED.at(
                    place,
                    "Log entry " + entry.record().height() + ", by " + entry.administrator() + " at " + entry.time()
                            + ", " + breach + ". No enclave writes that, so the team's authority has been extracted."
                            + " Create a new team, and rekey the vaults that are shared in this one."));
        }
    }
}
