package org.cloister.team.internal.member;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.team.internal.log.Team;

/** The group keys that a member holds in one team. Each epoch's key leads to all the earlier ones (R10). */
final class GroupKeys implements AutoCloseable {
    private record Held(GroupEpoch epoch, Key key) {}

    private static final int STEPS_PER_KEPT_KEY = 256;

    private final Engine engine;
    private final Map<Id, Held> held = new HashMap<>();

    GroupKeys(Engine engine) {
        this.engine = engine;
    }

    Optional<Key> get(Id epoch) {
        return Optional.ofNullable(held.get(epoch)).map(Held::key);
    }

    /** Takes over a key, if it is the one that the team signed for. */
    void add(GroupEpoch epoch, Optional<Key> key) throws IOException {
        if (key.isEmpty() || !engine.publicKeys(key.get()).equals(epoch.keys())) {
            key.ifPresent(Key::close);
            throw Fields.malformed(Kind.GROUP_EPOCH);
        }
        if (held.putIfAbsent(epoch.id(), new Held(epoch, key.get())) != null) {
            key.get().close();
        }
    }

    /**
     * Walks back from the nearest epochs that are held. Empty if the wanted one is not among their ancestors. Each step
     * is vouched for by the one before it, and only a few of the keys on the way are kept.
     */
    Optional<Key> reach(GroupEpoch wanted, Team team) throws IOException {
        if (held.containsKey(wanted.id())) {
            return get(wanted.id());
        }
        Queue<Held> next = new PriorityQueue<>(
                Comparator.comparingLong(each -> each.epoch().height()));
        held.values().stream()
                .filter(each -> each.epoch().group().equals(wanted.group()))
                .forEach(next::add);
        Set<Id> met = new HashSet<>(held.keySet());
        try {
            for (int steps = 1; !held.containsKey(wanted.id()) && !next.isEmpty(); steps++) {
                Held child = next.element();
                List<Held> parents = new ArrayList<>();
                try {
                    stepBack(child, wanted, team, met, parents);
                } finally {
                    next.remove();
                    next.addAll(parents);
                    if (steps % STEPS_PER_KEPT_KEY == 0) {
                        held.putIfAbsent(child.epoch().id(), child);
                    }
                    release(child);
                }
            }
        } finally {
            next.forEach(this::release);
        }
        return get(wanted.id());
    }

    private void stepBack(Held child, GroupEpoch wanted, Team team, Set<Id> met, List<Held> parents)
            throws IOException {
        if (child.epoch().height() < wanted.height()) {
            return;
        }
        for (Id id : child.epoch().record().parents()) {
            if (!met.add(id)) {
                continue;
            }
            if (id.equals(wanted.id())) {
                add(wanted, child.epoch().unwrapParent(engine, child.key(), id));
            } else {
                GroupEpoch parent = GroupEpoch.readVouched(team.objects().read(id));
                parents.add(new Held(
                        parent,
                        child.epoch()
                                .unwrapParent(engine, child.key(), id)
                                .orElseThrow(() -> Fields.malformed(Kind.GROUP_EPOCH))));
            }
        }
    }

    private void release(Held passed) {
        if (!held.containsKey(passed.epoch().id())) {
            passed.key().close();
        }
    }

    @Override
    public void close() {
        held.values().forEach(each -> each.key().close());
        held.clear();
    }
}
