package org.cloister.vault.internal.fs;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.protect.Ledger;
import org.cloister.vault.internal.protect.Name;
import org.cloister.vault.internal.protect.State;
import org.cloister.vault.internal.protect.Version;
import org.jspecify.annotations.Nullable;

/**
 * Holds what storage has against a protected vault's ledger. What differs gets a fault, and so does a name that storage
 * has lost. This takes no more than a {@code stat}: contents are compared when they are opened and read.
 */
final class Guard {
    /** A writer changes the ledger first, so a difference counts only if the ledger stood still while it was found. */
    private static final int ATTEMPTS = 16;

    /** Finds a name in storage, unchecked. */
    interface Lookup {
        @Nullable
        Node find(String name) throws IOException;
    }

    private interface Reading<T extends @Nullable Object> {
        T of(State state) throws IOException;
    }

    private final Ledger ledger;
    private final Names names;
    private final Contents contents;

    Guard(Ledger ledger, Names names, Contents contents) {
        this.ledger = ledger;
        this.names = names;
        this.contents = contents;
    }

    /** Takes in other processes' changes. Call it once for each path that is looked up. */
    void refresh() throws IOException {
        ledger.state();
    }

    @Nullable
    Node check(Folder parent, String name, Lookup storage) throws IOException {
        return steadily(
                state -> judge(parent, name, storage.find(name), state), node -> node == null || node.fault() == null);
    }

    /** Checks a listing, and adds what is missing from it. */
    Map<String, Node> checkAll(Folder parent, Map<String, Node> stored, Lookup storage) throws IOException {
        refresh();
        Map<String, List<Version>> recorded = steadily(state -> state.versionsIn(parent.id()), _ -> true);
        Map<String, Node> checked = new TreeMap<>();
        for (String name : Sets.union(stored.keySet(), recorded.keySet())) {
            Node node = stored.get(name);
            List<Version> versions = recorded.getOrDefault(name, List.of(Version.ABSENT));
            if (node == null
                    ? !versions.contains(Version.ABSENT)
                    : fitting(versions, node).isEmpty()) {
                node = Names.isLegal(name) ? check(parent, name, storage) : null;
            }
            if (node != null) {
                checked.put(name, node);
            }
        }
        return checked;
    }

    boolean leadsTo(Folder parent, String name, String folderId) throws IOException {
        return steadily(state -> state.versionsOf(new Name(parent.id(), name)), _ -> true)
                .contains(new Version.Folder(folderId));
    }

    /** What the ledger now allows under a name. */
    List<Version> allowed(Name name, @Nullable String copyOf) throws IOException {
        refresh();
        return steadily(state -> allowed(state, name, copyOf), _ -> true);
    }

    /** Those versions that a node could be, by its kind, size and folder id. */
    List<Version> fitting(List<Version> versions, Node node) {
        return versions.stream()
                .filter(version -> switch (version) {
                    case Version.Absent _ -> false;
                    case Version.Folder folder ->
                        node.folder() != null && node.folder().id().equals(folder.id());
                    case Version.Link _ -> node.kind() == Kind.LINK;
                    case Version.Open _ -> node.kind() == Kind.FILE;
                    case Version.File file ->
                        node.kind() == Kind.FILE
                                && contents.sizeFor(node.stored().size()) == file.size();
                })
                .toList();
    }

    /** The fault of something that the vault's writers did not leave at this place. */
    Fault differs(Path payload) {
        return Fault.unrecorded(
                "it is not the version that was last written there", "rolled it back or swapped it", mayLag(payload));
    }

    private @Nullable Node judge(Folder parent, String name, @Nullable Node node, State state) throws IOException {
        List<Version> versions = allowed(state, new Name(parent.id(), name), node == null ? null : node.copyOf());
        if (node == null) {
            return versions.contains(Version.ABSENT) ? null : missing(parent, name, versions);
        } else if (node.fault() != null || !fitting(versions, node).isEmpty()) {
            return node;
        }
        return node.with(
                countPresent(versions) > 0
                        ? differs(node.payload())
                        : Fault.unrecorded(
                                "the vault has no record of it",
                                "planted it or brought it back",
                                mayLag(node.payload())));
    }

    /** Where a name had two versions at once, one of them may be its conflict copy. */
    private static List<Version> allowed(State state, Name name, @Nullable String copyOf) throws IOException {
        List<Version> own = state.versionsOf(name);
        if (copyOf == null || countPresent(own) > 0) {
            return own;
        }
        List<Version> shared = state.versionsOf(new Name(name.folder(), copyOf));
        return countPresent(shared) > 1 ? shared : own;
    }

    static long countPresent(List<Version> versions) {
        return versions.stream()
                .filter(version -> !version.equals(Version.ABSENT))
                .count();
    }

    /** Stands in for a lost entry, so that it is listed, and can be removed or replaced. */
    private Node missing(Folder parent, String name, List<Version> versions) throws IOException {
        Path place = names.slot(parent, name).entry();
        Fault fault = Fault.unrecorded("it is missing", "deleted it", mayLag(place));
        BasicFileAttributes stored = Disk.stat(parent.stored());
        if (stored == null) {
            throw Fault.NO_CONTENT_FOLDER.at(parent.stored());
        }
        return new Node(
                name,
                versions.isEmpty() ? Kind.FILE : Kind.of(versions.getFirst()),
                place,
                place,
                stored,
                null,
                fault,
                null);
    }

    private boolean mayLag(Path stored) {
        return ledger.mayLag(stored, Disk.parentOf(stored));
    }

    private <T extends @Nullable Object> T steadily(Reading<T> reading, Predicate<T> isGood) throws IOException {
        for (int attempt = 1; ; attempt++) {
            State state = ledger.lastState();
            try {
                T result = reading.of(state);
                if (isGood.test(result) || attempt == ATTEMPTS || ledger.state().equals(state)) {
                    return result;
                }
            } catch (CloisterException e) {
                if (attempt == ATTEMPTS || ledger.state().equals(state)) {
                    throw e;
                }
            }
        }
    }
}
