package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.Chain;
import org.cloister.crypto.internal.storage.Obstacles;

/**
 * A vault's owner keys, from the first through each one's successor (R14).
 *
 * <p>A former owner can still sign with an old key. So a profile keeps the first successor that it sees and ignores any
 * other, and one that meets two at once believes neither.
 */
public final class Lineage {
    static final String BEHIND = "The vault's folder is behind the change of keys that this profile has seen. Let it"
            + " finish syncing; if it was restored from a backup, run `cloister check --repair`.";

    private final Id vault;
    private final KeyringFolder seenFolder;
    private final Collection<byte[]> records;
    private final List<Succession> stored;
    private final List<Succession> seen;
    /** Those that count, each after the one that leads to it. */
    private final List<Succession> line = new ArrayList<>();

    private final List<CloisterException> obstacles = new ArrayList<>();

    Lineage(Id vault, KeyringFolder storage, KeyringFolder seenFolder) throws IOException {
        this.vault = vault;
        this.seenFolder = seenFolder;
        this.records = storage.successions().readAll(obstacles).values();
        this.stored = read(vault, records);
        this.seen =
                read(vault, seenFolder.successions().readAll(new ArrayList<>()).values());
        follow();
        if (!idsOf(stored).containsAll(idsOf(seen))) {
            obstacles.add(CloisterException.syncing(BEHIND));
        }
        if (isContested()) {
            obstacles.add(contested());
        }
    }

    public static CloisterException contested() {
        return CloisterException.damaged(
                "The vault's keys were replaced in two ways, perhaps one of them by a former owner."
                        + " Its owner must run `cloister check --repair` with the present password.");
    }

    /** Which of these keys own the vault now: one, unless it is contested or that key's lists have not arrived. */
    List<VaultKey> presentAmong(Collection<VaultKey> keys) {
        return keys.stream()
                .filter(key -> line.stream().anyMatch(step -> step.to().equals(key))
                        || (key.isFirst() && key.id().equals(vault)))
                .filter(key -> !hasSuccessor(key))
                .toList();
    }

    boolean hasSuccessor(VaultKey key) {
        return retirementOf(key).isPresent();
    }

    /** When a key got its successor, if it has one. */
    Optional<Instant> retirementOf(VaultKey key) {
        return from(key, line).stream().map(Succession::time).findFirst();
    }

    /** Why nothing may be written under any of its keys. */
    Optional<CloisterException> obstacle() {
        return Obstacles.gravest(obstacles);
    }

    /** The refusal of a newer release's record that this key has signed: it may name a successor. */
    Optional<CloisterException> tooNewBy(VaultKey key) {
        return key.tooNewAmong(records);
    }

    /** Notes in the profile what is new and beyond doubt. */
    void keep() {
        try {
            for (Succession step : isContested() ? List.<Succession>of() : line) {
                if (!idsOf(seen).contains(step.record().id())) {
                    seenFolder.successions().write(step.record().bytes());
                }
            }
        } catch (IOException e) {
            obstacles.add(Chain.notKept(seenFolder.path(), e));
        }
    }

    /** The stored successions that branch off the way from the first key to this one. */
    List<Id> rivalsOf(VaultKey present) {
        List<Succession> way = new ArrayList<>();
        VaultKey key = present;
        for (Succession step : line.reversed()) {
            if (step.to().equals(key)) {
                way.add(step);
                key = step.from();
            }
        }
        return stored.stream()
                .filter(other -> way.stream()
                        .anyMatch(step ->
                                step.from().equals(other.from()) && !step.to().equals(other.to())))
                .map(other -> other.record().id())
                .toList();
    }

    private void follow() {
        Set<VaultKey> reached = new HashSet<>();
        Stream.concat(seen.stream(), stored.stream())
                .map(Succession::from)
                .filter(VaultKey::isFirst)
                .forEach(reached::add);
        for (Deque<VaultKey> next = new ArrayDeque<>(reached); !next.isEmpty(); ) {
            VaultKey key = next.remove();
            List<Succession> kept = from(key, seen);
            for (Succession step : kept.isEmpty() ? from(key, stored) : kept) {
                if (reached.add(step.to())) {
                    line.add(step);
                    next.add(step.to());
                }
            }
        }
    }

    private boolean isContested() {
        return line.stream().map(Succession::from).distinct().count() < line.size();
    }

    private static List<Succession> from(VaultKey key, List<Succession> steps) {
        return steps.stream().filter(step -> step.from().equals(key)).toList();
    }

    private static List<Id> idsOf(List<Succession> steps) {
        return steps.stream().map(step -> step.record().id()).toList();
    }

    private static List<Succession> read(Id vault, Collection<byte[]> records) {
        return records.stream()
                .flatMap(bytes -> Succession.read(bytes).stream())
                .filter(step -> step.from().id().equals(vault))
                .toList();
    }
}
