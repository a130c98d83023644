package org.cloister.team.internal;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.format.GroupEpoch;

/** The group keys that a member holds in one team. Each epoch's key leads to all the earlier ones (R10). */
final class GroupKeys implements AutoCloseable {
    private record Held(GroupEpoch epoch, Key key) {}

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

    /** Walks back from the epochs that are held. Empty if the wanted one is not among their ancestors. */
    Optional<Key> reach(GroupEpoch wanted, Team team) throws IOException {
        if (held.containsKey(wanted.id())) {
            return get(wanted.id());
        }
        List<Held> ofGroup = held.values().stream()
                .filter(candidate -> candidate.epoch().group().equals(wanted.group()))
                .toList();
        Deque<Held> next = new ArrayDeque<>(ofGroup);
        while (!held.containsKey(wanted.id()) && !next.isEmpty()) {
            Held child = next.remove();
            if (child.epoch().height() < wanted.height()) {
                continue;
            }
            for (Id id : child.epoch().record().parents()) {
                if (!held.containsKey(id)) {
                    GroupEpoch parent = id.equals(wanted.id())
                            ? wanted
                            : GroupEpoch.read(
                                    team.known().charter().key(), team.objects().read(id));
                    add(parent, child.epoch().unwrapParent(engine, child.key(), id));
                    next.add(new Held(parent, get(id).orElseThrow()));
                }
            }
        }
        return get(wanted.id());
    }

    @Override
    public void close() {
        held.values().forEach(each -> each.key().close());
        held.clear();
    }
}
