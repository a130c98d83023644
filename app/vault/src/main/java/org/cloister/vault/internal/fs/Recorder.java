package org.cloister.vault.internal.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.protect.Ledger;
import org.cloister.vault.internal.protect.Line;
import org.cloister.vault.internal.protect.Name;
import org.cloister.vault.internal.protect.Scribe;
import org.cloister.vault.internal.protect.Version;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a protected vault's ledger in step with its tree. A change is announced, made, synced and committed. Between the
 * first step and the last, the ledger allows the old state and the new, so a crash is never taken for a rollback (R8).
 * Callers have the turn.
 */
final class Recorder {
    /**
     * What a change does to one path.
     *
     * @param before what is there now
     */
    record Effect(VaultPath path, @Nullable Node before, List<Version> after) {}

    private final Scribe scribe;
    private final Guard guard;
    private final Names names;
    private final Contents contents;
    private final Tree tree;

    Recorder(Scribe scribe, Guard guard, Names names, Contents contents, Tree tree) {
        this.scribe = scribe;
        this.guard = guard;
        this.names = names;
        this.contents = contents;
        this.tree = tree;
    }

    Scribe scribe() {
        return scribe;
    }

    /** Syncs in the order of the effects. If the step fails, the change stays announced until the next turn {@link #settle}s it. */
    void record(List<Effect> effects, Observed.Step step) throws IOException {
        Map<Name, List<Version>> during = new HashMap<>();
        Map<Name, List<Version>> after = new HashMap<>();
        Set<Path> changed = new LinkedHashSet<>();
        for (Effect effect : effects) {
            Name name = nameOf(effect.path());
            Node before = effect.before();
            // A file and a link replace each other with two renames, between which the name is free.
            boolean hasGap =
                    before != null && before.kind() != Kind.of(effect.after().getFirst());
            during.put(
                    name,
                    hasGap
                            ? Stream.concat(effect.after().stream(), Stream.of(Version.ABSENT))
                                    .toList()
                            : effect.after());
            after.put(name, effect.after());
            changed.add(entryOf(name));
            changed.add(before == null ? entryOf(name) : before.entry());
        }
        scribe.announce(during);
        step.run();
        for (Path entry : changed) {
            syncName(entry);
        }
        scribe.commit(after);
    }

    /** What a move carries along. Nothing with a fault moves: under its new name it would pass for sound. */
    List<Version> versionsOf(Node node, VaultPath path) throws IOException {
        List<Version> versions = guard.fitting(
                guard.allowed(nameOf(path), node.requireSound(path).copyOf()), node);
        if (versions.isEmpty()) {
            throw guard.differs(node.payload()).at(path);
        }
        return versions;
    }

    void checkLink(Node node, VaultPath path, byte[] ciphertext) throws IOException {
        if (!versionsOf(node, path).contains(new Version.Link(Id.hash(ciphertext)))) {
            throw guard.differs(node.payload()).at(path);
        }
    }

    Tracker track(VaultPath path, @Nullable String copyOf) throws IOException {
        return new Tracker(scribe, guard, nameOf(path), copyOf);
    }

    Name nameOf(VaultPath path) throws IOException {
        return new Name(tree.folder(requireNonNull(path.getParent())).id(), path.name());
    }

    /**
     * Ends the changes that were cut short, with whichever of their versions storage has.
     *
     * @param othersToo also those of other profiles, which only a person can know to have stopped
     * @return how many names that settled
     */
    int settle(Turns turns, boolean othersToo) throws IOException {
        Ledger ledger = scribe.ledger();
        Map<Name, List<Version>> settled = new HashMap<>();
        for (Line line : ledger.state().unsettled()) {
            if ((othersToo || (ledger.isOwn(line) && !line.isMerged()))
                    && !turns.isClaimed(
                            names.slot(folderOf(line.name()), line.name().text())
                                    .payload(Kind.FILE))) {
                try {
                    settled.putAll(outcomeOf(line, turns));
                } catch (CloisterException e) {
                    Turns.requireFault(e); // What cannot be read stays as it is, and is an error to its readers.
                }
            }
        }
        if (!settled.isEmpty()) {
            scribe.commit(settled);
        }
        return settled.size();
    }

    /** Empty if storage has something that the line does not allow, or a writer is still at work. */
    private Map<Name, List<Version>> outcomeOf(Line line, Turns turns) throws IOException {
        Name name = line.name();
        Folder folder = folderOf(name);
        List<Node> nodes = new ArrayList<>();
        if (Files.isDirectory(folder.stored())) {
            Optional.ofNullable(tree.stored(folder, name.text())).ifPresent(nodes::add);
            if (Guard.countPresent(line.versions()) > 1) {
                tree.scanStored(folder).values().stream()
                        .filter(node -> name.text().equals(node.copyOf()))
                        .forEach(nodes::add);
            }
        }
        Map<Name, List<Version>> outcome = new HashMap<>(Map.of(name, List.of(Version.ABSENT)));
        for (Node node : nodes) {
            if (turns.isClaimed(node.payload())) {
                return Map.of();
            }
            Version found = Census.versionOf(node, node.payload(), contents, scribe.ledger());
            if (node.copyOf() == null || line.allows(found)) {
                outcome.put(new Name(name.folder(), node.name()), List.of(found));
            }
            syncName(node.entry());
        }
        syncName(entryOf(name));
        long found = outcome.values().stream().mapToLong(Guard::countPresent).sum();
        boolean awaitsCopy = line.isMerged() && found < Guard.countPresent(line.versions());
        boolean isAllowed = line.allows(requireNonNull(outcome.get(name)).getFirst());
        return isAllowed && !awaitsCopy && scribe.ledger().state().unsettled().contains(line) ? outcome : Map.of();
    }

    /** Makes durable that an entry of a content folder is there, or is gone. */
    static void syncName(Path entry) throws IOException {
        if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
            DurableFiles.syncFolder(entry);
        }
        DurableFiles.syncFolder(Disk.parentOf(entry));
    }

    private Folder folderOf(Name name) {
        return names.folder(name.folder(), null);
    }

    private Path entryOf(Name name) {
        return names.slot(folderOf(name), name.text()).entry();
    }
}
