package org.cloister.team.internal.log;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.team.internal.format.Holder;
import org.cloister.team.internal.format.KeyPage;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.format.Manifest;
import org.cloister.team.internal.format.ObjectSource;
import org.cloister.team.internal.format.Person;
import org.cloister.team.internal.format.Roster;
import org.cloister.team.internal.format.SignedAttributeEpoch;
import org.cloister.team.internal.format.Tree;
import org.jspecify.annotations.Nullable;

/** Finds the objects that a team's present state and its history name, and goes on past those that it cannot read. */
public final class NamedObjects {
    /** The records that one comes after. */
    private interface Links {
        List<Id> of(byte[] record) throws CloisterException;
    }

    /** Stands in for a tree's node that cannot be read, so that the rest of the tree is. */
    private static final byte[] EMPTY_LEAF = new Draft(Kind.LEAF).unsigned();

    private final ObjectSource source;
    private final Set<Id> named = new LinkedHashSet<>();
    private final SortedMap<Id, CloisterException> unread = new TreeMap<>();

    public NamedObjects(Team team, ObjectSource source) throws IOException {
        this.source = source;
        read(team.known().charter().powers());
        for (SignedRecord record : team.entries()) {
            addHistory(LogEntry.read(record));
        }
        for (TeamState head : team.heads()) {
            addState(LogEntry.read(head.entry()));
        }
    }

    public Set<Id> all() {
        return named;
    }

    public SortedMap<Id, CloisterException> unread() {
        return unread;
    }

    private void addHistory(LogEntry entry) throws IOException {
        readAll(entry.approvals());
        for (Change change : entry.changes()) {
            Roster people = change.people();
            readAll(people == null ? List.of() : people.pages());
        }
    }

    private void addState(LogEntry entry) throws IOException {
        for (Map.Entry<Id, byte[]> stored : valuesOf(entry.groups()).entrySet()) {
            Group group = Group.read(stored.getKey(), stored.getValue());
            addChain(
                    group.epoch(),
                    epoch -> GroupEpoch.readVouched(epoch).record().parents());
            Optional<byte[]> manifest = read(group.manifest());
            if (manifest.isPresent()) {
                readAll(Manifest.read(manifest.get()).slots().stream()
                        .map(Manifest.Slot::partition)
                        .toList());
            }
        }
        for (byte[] person : valuesOf(entry.people()).values()) {
            readAll(Person.read(person).deliveries().values());
        }
        if (entry.attributeEpoch() != null) {
            addChain(
                    entry.attributeEpoch(),
                    epoch -> SignedAttributeEpoch.readVouched(epoch).record().parents());
        }
        for (byte[] holder : valuesOf(entry.holders()).values()) {
            addChain(Holder.read(holder).page(), page -> KeyPage.read(page).earlierPages());
        }
    }

    private void addChain(Id newest, Links links) throws IOException {
        for (Deque<Id> next = new ArrayDeque<>(List.of(newest)); !next.isEmpty(); ) {
            Id id = next.remove();
            Optional<byte[]> record = named.contains(id) ? Optional.empty() : read(id);
            if (record.isPresent()) {
                next.addAll(links.of(record.get()));
            }
        }
    }

    private Map<Id, byte[]> valuesOf(@Nullable Id root) throws IOException {
        return new Tree(id -> read(id).orElse(EMPTY_LEAF), root).all();
    }

    private void readAll(Collection<Id> ids) throws IOException {
        for (Id id : ids) {
            read(id);
        }
    }

    private Optional<byte[]> read(Id id) throws IOException {
        named.add(id);
        try {
            return Optional.of(source.read(id));
        } catch (CloisterException e) {
            unread.put(id, e);
            return Optional.empty();
        }
    }
}
