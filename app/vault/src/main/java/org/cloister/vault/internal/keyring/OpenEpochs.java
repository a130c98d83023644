package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.cryptor.Epoch;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.password.SecretBytes;
import org.jspecify.annotations.Nullable;

/**
 * The epochs whose keys a holder has got, and which leads to which. Only a wrap that really opens counts as leading to
 * its parent: otherwise a forged record could claim an epoch as its parent and so keep it from being passed on.
 */
final class OpenEpochs implements AutoCloseable {
    /** Tries to unseal an epoch directly. */
    interface Opener {
        Optional<Key> unseal(EpochRecord epoch) throws IOException;
    }

    /** A newer epoch mostly leads to the older ones, and an unwrap costs far less than an unseal. */
    private static final Comparator<EpochRecord> NEWEST_FIRST = Comparator.<EpochRecord>comparingLong(
                    epoch -> epoch.list().record().height())
            .thenComparingLong(epoch -> epoch.seats().stream()
                    .mapToLong(seat -> seat.teamEpoch().height())
                    .sum())
            .reversed();

    private final Engine engine;
    private final SortedMap<Id, Epoch> open = new TreeMap<>();
    private final List<EpochRecord> records = new ArrayList<>();
    private final Map<Integer, List<Epoch>> byHint = new HashMap<>();
    private final Map<Id, Set<Id>> leadsTo = new HashMap<>();
    private final Map<Id, CloisterException> failures = new HashMap<>();
    private @Nullable SecretBytes nameKey;

    OpenEpochs(Engine engine) {
        this.engine = engine;
    }

    /** Opens what it can. What is open stays open, so that files in use stay readable. */
    void openAll(Map<Id, EpochRecord> valid, Opener opener) throws IOException {
        failures.clear();
        for (EpochRecord record : valid.values().stream().sorted(NEWEST_FIRST).toList()) {
            if (!open.containsKey(record.id())) {
                try {
                    opener.unseal(record).ifPresent(key -> accept(record, key));
                } catch (CloisterException e) {
                    failures.put(record.id(), e);
                }
            }
            if (open.containsKey(record.id())) {
                openParents(record, valid);
            }
        }
    }

    /** By id, so that all writers choose alike. */
    List<Epoch> all() {
        return List.copyOf(open.values());
    }

    List<EpochRecord> records() {
        return List.copyOf(records);
    }

    List<Epoch> withHint(int hint) {
        return List.copyOf(byHint.getOrDefault(hint, List.of()));
    }

    /** What went wrong on the way to an epoch's key, if more did than that it is not addressed to this holder. */
    Optional<CloisterException> failureOf(Id epoch) {
        return Optional.ofNullable(failures.get(epoch));
    }

    /** Present once any epoch is open. It stays this object's. */
    Optional<SecretBytes> nameKey() {
        return Optional.ofNullable(nameKey);
    }

    /** Everything that these epochs lead to, in one step or more, by way of epochs that are {@code present}. */
    Set<Id> ancestorsOf(Collection<Epoch> epochs, Set<Id> present) {
        Set<Id> reached = new HashSet<>();
        Deque<Id> next = new ArrayDeque<>(epochs.stream().map(Epoch::id).toList());
        while (!next.isEmpty()) {
            for (Id parent : leadsTo.getOrDefault(next.remove(), Set.of())) {
                if (present.contains(parent) && reached.add(parent)) {
                    next.add(parent);
                }
            }
        }
        return reached;
    }

    @Override
    public void close() {
        open.values().forEach(epoch -> epoch.key().close());
        nameKey().ifPresent(SecretBytes::close);
    }

    private void openParents(EpochRecord start, Map<Id, EpochRecord> valid) {
        Deque<EpochRecord> next = new ArrayDeque<>(List.of(start));
        while (!next.isEmpty()) {
            EpochRecord child = next.remove();
            Key childKey = Objects.requireNonNull(open.get(child.id())).key();
            Set<Id> linked = leadsTo.computeIfAbsent(child.id(), _ -> new HashSet<>());
            for (Id id : child.parents()) {
                EpochRecord parent = valid.get(id);
                if (parent != null && !linked.contains(id)) {
                    Optional<Key> key = child.unwrapParent(id, engine, childKey);
                    if (key.isPresent() && accept(parent, key.get())) {
                        linked.add(id);
                        next.add(parent);
                    }
                }
            }
        }
    }

    /** Takes over a key, and tells whether it is the epoch's. */
    private boolean accept(EpochRecord record, Key key) {
        Optional<SecretBytes> names = record.openWith(engine, key);
        if (names.isPresent() && !open.containsKey(record.id())) {
            Epoch epoch = new Epoch(record.id(), key);
            open.put(epoch.id(), epoch);
            records.add(record);
            byHint.computeIfAbsent(epoch.hint(), _ -> new ArrayList<>()).add(epoch);
        } else {
            key.close();
        }
        if (nameKey == null) {
            nameKey = names.orElse(null);
        } else {
            names.ifPresent(SecretBytes::close);
        }
        return names.isPresent();
    }
}
