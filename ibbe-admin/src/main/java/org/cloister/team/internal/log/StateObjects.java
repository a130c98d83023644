package org.cloister.team.internal.log;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.format.Manifest;
import org.cloister.team.internal.format.ObjectSource;
import org.cloister.team.internal.format.Tree;
import org.jspecify.annotations.Nullable;

/** The objects that a later change can supersede: tree nodes, manifests and partitions. All others are history. */
public final class StateObjects {
    private static final List<Kind> KINDS = List.of(Kind.BRANCH, Kind.LEAF, Kind.MANIFEST, Kind.PARTITION);
    /** Stands in for a tree's node that needs no visit, or cannot be read. */
    private static final byte[] EMPTY_LEAF = new Draft(Kind.LEAF).unsigned();

    private final ObjectSource source;
    private final Set<Id> named = new LinkedHashSet<>();
    private boolean isWhole = true;

    public StateObjects(ObjectSource source) {
        this.source = source;
    }

    public static boolean includesKindOf(byte[] record) {
        return KINDS.stream().anyMatch(kind -> kind.isClaimedBy(record));
    }

    /** Adds the state after an entry. What it shares with one that was added before is not read again. */
    public void add(SignedRecord record) throws IOException {
        LogEntry entry = LogEntry.read(record);
        for (Map.Entry<Id, byte[]> stored : newValuesOf(entry.groups()).entrySet()) {
            Optional<byte[]> manifest =
                    visit(Group.read(stored.getKey(), stored.getValue()).manifest());
            if (manifest.isPresent()) {
                Manifest.read(manifest.get()).slots().forEach(slot -> named.add(slot.partition()));
            }
        }
        newValuesOf(entry.people());
        newValuesOf(entry.holders());
    }

    /** Each before those that it names. */
    public Set<Id> all() {
        return named;
    }

    /** False if an object that names others could not be read, so that {@link #all} lacks some. */
    public boolean isWhole() {
        return isWhole;
    }

    private Map<Id, byte[]> newValuesOf(@Nullable Id root) throws IOException {
        return new Tree(id -> visit(id).orElse(EMPTY_LEAF), root).all();
    }

    private Optional<byte[]> visit(Id id) throws IOException {
        try {
            return named.add(id) ? Optional.of(source.read(id)) : Optional.empty();
        } catch (CloisterException e) {
            isWhole = false;
            return Optional.empty();
        }
    }
}
