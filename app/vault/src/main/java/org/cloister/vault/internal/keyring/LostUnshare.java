package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        Map<Id, AccessList> earlier = new HashMap<>();
        for (byte[] bytes : seen.lists().readAll(new ArrayList<>()).values()) {
            try {
                AccessList.readAny(bytes)
                        .filter(list -> !list.vault().equals(newest.vault()))
                        .ifPresent(list -> earlier.put(list.id(), list));
            } catch (CloisterException tooNew) {
                // The chain of lists reports it.
            }
        }
        return newest.grants().stream()
                .filter(grant -> earlier.values().stream().anyMatch(list -> drops(list, grant, earlier)))
                .findFirst()
                .map(grant -> CloisterException.syncing(
                        "The vault was given new keys on a machine that had not seen " + grant.grantee()
                                + " unshared. Its owner must unshare that again before anything is written."));
    }

    /** Sharing again within the second of the first share makes the same record, so such a drop proves nothing. */
    private static boolean drops(AccessList list, Grant grant, Map<Id, AccessList> lists) {
        return !list.time().equals(grant.time())
                && list.grants().stream().noneMatch(grant::isForSameReadersAs)
                && list.record().parents().stream()
                        .flatMap(parent -> Optional.ofNullable(lists.get(parent)).stream())
                        .map(AccessList::grants)
                        .flatMap(List::stream)
                        .anyMatch(
                                held -> held.record().id().equals(grant.record().id()));
    }
}
