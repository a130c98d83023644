package org.cloister.vault.sync;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.usecase.Story;

/**
 * Says when R12 binds a writer, from what was done and from the files on the writer's disk. It asks the
 * product nothing.
 */
final class Access {
    /** A share that was made or cut, in an access list, by someone who had the {@code known} ones. */
    private record Change(String group, boolean isMade, String record, Set<String> known) {}

    private final List<Change> changes = new ArrayList<>();
    private final Ledger ledger;
    private final Address mal;

    Access(Office atTheStart, Ledger ledger) throws IOException {
        this.ledger = ledger;
        this.mal = atTheStart.mal.address;
        changes.add(new Change(
                "finance", true, ledger.linksOn(atTheStart.cy).iterator().next(), Set.of()));
    }

    /** Runs a step that shares or unshares. It counts if it left a record, even if it then failed. */
    void change(Machine machine, String group, boolean isMade, Story.Step step) throws IOException {
        Set<String> before = ledger.linksOn(machine);
        try {
            step.run();
        } finally {
            for (String record : ledger.linksOn(machine)) {
                if (!before.contains(record)) {
                    changes.add(new Change(group, isMade, record, before));
                }
            }
        }
    }

    /** Whether the news on this machine shuts Mal out, and no add or share elsewhere may have let them in again. */
    boolean shutsMalOut(Machine machine) throws IOException {
        Set<String> links = ledger.linksOn(machine);
        if (ledger.hasAdditionBeyond(mal, links)) {
            return false;
        } else if (ledger.hasVoided(mal, links)) {
            return true;
        }
        List<Change> reached = new ArrayList<>();
        for (Change change : changes) {
            if (links.contains(change.record())) {
                reached.add(change);
            } else if (change.isMade() && Office.MALS_GROUPS.contains(change.group())) {
                return false;
            }
        }
        return Office.MALS_GROUPS.stream()
                .noneMatch(group -> ledger.isMember(group, mal, links) && isShared(group, reached));
    }

    /** A share holds if someone made it who knew of every cut. */
    private static boolean isShared(String group, List<Change> changes) {
        List<Change> ofGroup =
                changes.stream().filter(change -> change.group().equals(group)).toList();
        Set<String> cuts = ofGroup.stream()
                .filter(change -> !change.isMade())
                .map(Change::record)
                .collect(Collectors.toSet());
        return ofGroup.stream()
                .anyMatch(change -> change.isMade() && change.known().containsAll(cuts));
    }
}
