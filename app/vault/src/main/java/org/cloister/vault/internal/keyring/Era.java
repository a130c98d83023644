package org.cloister.vault.internal.keyring;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.internal.record.Id;

/**
 * The owner's word that a vault is protected against rollback, and by which ledger. Naming a new one accepts the state
 * that it starts from.
 *
 * @param number one more than that of the era before, so that forked lists agree on the newest
 */
public record Era(Id id, int number) {
    private static final Comparator<Era> AGE =
            Comparator.comparingInt(Era::number).thenComparing(Era::id);

    public static Era after(Optional<Era> last) {
        return new Era(Id.random(), last.map(Era::number).orElse(0) + 1);
    }

    static Optional<Era> newestOf(List<AccessList> lists) {
        return lists.stream().flatMap(list -> list.settings().era().stream()).max(AGE);
    }
}
