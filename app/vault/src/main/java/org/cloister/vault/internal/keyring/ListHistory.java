package org.cloister.vault.internal.keyring;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.cloister.crypto.internal.record.Id;

/** All the access lists of one owner key, and what a merge of its heads holds (R11). */
record ListHistory(Map<Id, AccessList> lists, List<AccessList> heads) {
    /**
     * An unshare beats a concurrent share: a head's grant stays only if every list that dropped its readers lies in
     * that head's own past, so that the grant was made knowing of it. What a list has no room for is left out.
     */
    List<Grant> mergedGrants() {
        List<Grant> merged = new ArrayList<>();
        for (AccessList head : heads) {
            Set<Id> past = pastOf(head);
            for (Grant grant : head.grants()) {
                boolean droppedUnseen =
                        lists.values().stream().anyMatch(list -> !past.contains(list.id()) && drops(list, grant));
                if (!droppedUnseen && merged.stream().noneMatch(grant::isForSameReadersAs)) {
                    merged.add(grant);
                    if (!AccessList.fits(merged)) {
                        merged.removeLast();
                    }
                }
            }
        }
        return merged;
    }

    /** A conversion that has ended stays ended, and a rekey that is under way keeps writers out. */
    AccessList.Phase mergedPhase() {
        return heads.stream().map(AccessList::phase).max(Enum::compareTo).orElseThrow();
    }

    private boolean drops(AccessList list, Grant grant) {
        return !holds(list, grant) && parentsOf(list).stream().anyMatch(parent -> holds(parent, grant));
    }

    private Set<Id> pastOf(AccessList head) {
        Set<Id> past = new HashSet<>();
        for (Deque<AccessList> next = new ArrayDeque<>(List.of(head)); !next.isEmpty(); ) {
            AccessList list = next.remove();
            if (past.add(list.id())) {
                next.addAll(parentsOf(list));
            }
        }
        return past;
    }

    private List<AccessList> parentsOf(AccessList list) {
        return list.record().parents().stream()
                .map(parent -> Objects.requireNonNull(lists.get(parent)))
                .toList();
    }

    private static boolean holds(AccessList list, Grant grant) {
        return list.grants().stream().anyMatch(grant::isForSameReadersAs);
    }
}
