package org.cloister.team.internal.change;

import static org.cloister.team.internal.change.Screening.AGAIN;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.format.Approval;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.format.SignedAttributeEpoch;
import org.cloister.team.internal.history.History;
import org.cloister.team.internal.log.GrantState;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Holding;
import org.jspecify.annotations.Nullable;

/**
 * The part of {@link Screening} for grants. The auditor's last word on a person counts, since sync may deliver an
 * approval after the one that replaced it.
 */
final class GrantScreening {
    private final Team team;
    private final GrantState grants;
    private final Map<Address, Instant> lastWaiting = new HashMap<>();
    private @Nullable List<LogEntry> ofThisEpoch;

    /** The approvals are in order of time. */
    GrantScreening(Team team, GrantState grants, List<Approval> waiting) {
        this.team = team;
        this.grants = grants;
        for (Approval approval : waiting) {
            approval.changes().stream()
                    .filter(GrantScreening::isGrant)
                    .forEach(change -> lastWaiting.put(change.person().address(), approval.time()));
        }
    }

    private static boolean isGrant(Change change) {
        return change.operation() == Change.Operation.GRANT;
    }

    Optional<String> obstacleTo(Change grant, Instant approved) throws IOException {
        if (!isForPresentEpoch(grant)) {
            return Optional.of("The attribute epoch has changed since, as it does whenever anyone loses any." + AGAIN);
        }
        Address person = grant.person().address();
        Holding held = grants.holdingOf(person);
        if (held.equals(grant.holding())) {
            return Optional.of("They hold that already.");
        }
        // Whoever was granted anything in this epoch still holds something, so a first grant reads no history.
        boolean isReplaced = lastWaiting.getOrDefault(person, approved).isAfter(approved)
                || (!held.isEmpty() && lastIssued(person).isAfter(approved));
        return isReplaced ? Optional.of("A later approval for them replaces it.") : Optional.empty();
    }

    private boolean isForPresentEpoch(Change grant) throws IOException {
        Id epoch = grant.epoch();
        if (epoch == null) {
            return grants.epoch().map(SignedAttributeEpoch::isOpening).orElse(true);
        } else if (grants.epoch(epoch).isEmpty()) {
            throw History.behind();
        }
        return grants.epochId().equals(Optional.of(epoch));
    }

    /** When the auditor approved the newest grant to this person, if that was issued in the present epoch. */
    private Instant lastIssued(Address person) throws IOException {
        if (ofThisEpoch == null) {
            ofThisEpoch = entriesOfThisEpoch();
        }
        for (LogEntry entry : ofThisEpoch) {
            for (Id id : grantsTo(person, entry.changes()) ? entry.approvals() : List.<Id>of()) {
                Optional<Approval> approval = Approval.read(
                                team.known().charter(), team.objects().read(id))
                        .filter(each -> grantsTo(person, each.changes()));
                if (approval.isPresent()) {
                    return approval.get().time();
                }
            }
        }
        return Instant.MIN;
    }

    /** Newest first. */
    private List<LogEntry> entriesOfThisEpoch() throws IOException {
        List<LogEntry> entries = new ArrayList<>();
        for (SignedRecord record : team.entries()) {
            LogEntry entry = LogEntry.read(record);
            if (!grants.epochId().equals(Optional.ofNullable(entry.attributeEpoch()))) {
                break;
            }
            entries.add(entry);
        }
        return entries;
    }

    private static boolean grantsTo(Address person, List<Change> changes) {
        return changes.stream()
                .anyMatch(change -> isGrant(change) && change.person().address().equals(person));
    }
}
