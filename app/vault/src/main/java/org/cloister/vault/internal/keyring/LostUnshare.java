package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;

/**
 * An unshare that a rekey has undone, because it had not reached the machine that ran the rekey (R7, R12). Only the lists
 * that the profile kept while their key was the vault's can show one: a former owner can sign any that arrives later.
 */
final class LostUnshare {
    private LostUnshare() {}

    /** Why nothing may be written under the newest list, if it holds the very grant that an earlier key's list dropped. */
    static Optional<CloisterException> obstacle(AccessList newest, KeyringFolder seen) throws IOException {
        if (newest.vault().isFirst()) {
            return Optional.empty();
        }
        List<AccessList> earlier = new ArrayList<>();
        for (byte[] bytes : seen.lists().readAll(new ArrayList<>()).values()) {
            try {
                AccessList.readAny(bytes)
                        .filter(list -> !list.vault().equals(newest.vault()))
                        .ifPresent(earlier::add);
            } catch (CloisterException tooNew) {
                // The chain of lists reports it.
            }
        }
        earlier.sort(Comparator.comparingLong(list -> list.record().height()));
        return newest.grants().stream()
                .filter(grant -> wasDropped(grant, earlier))
                .findFirst()
                .map(grant -> CloisterException.syncing(
                        "The vault was given new keys on a machine that had not seen " + grant.grantee()
                                + " unshared. Its owner must unshare that again before anything is written."));
    }

    /**
     * Whether a list lacks the grant's readers though it descends from one that held the grant, which may have been
     * replaced on the way. Sharing again within the second of the first share makes the same record, so such a drop
     * proves nothing.
     */
    private static boolean wasDropped(Grant grant, List<AccessList> oldestFirst) {
        Set<Id> since = new HashSet<>();
        for (AccessList list : oldestFirst) {
            boolean descends = list.record().parents().stream().anyMatch(since::contains);
            if (descends
                    && !list.time().equals(grant.time())
                    && list.grants().stream().noneMatch(grant::isForSameReadersAs)) {
                return true;
            }
            if (descends
                    || list.grants().stream()
                            .anyMatch(held ->
                                    held.record().id().equals(grant.record().id()))) {
                since.add(list.id());
            }
        }
        return false;
    }
}
