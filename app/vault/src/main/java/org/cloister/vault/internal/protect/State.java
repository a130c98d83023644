package org.cloister.vault.internal.protect;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;

/**
 * What the ledger said at one moment. That is one root, unless two writers have been at work at once: then a name may
 * stand for what either of them last made of it.
 */
public final class State {
    private static final List<Version> NOTHING = List.of(Version.ABSENT);
    private static final int MAX_ANSWERS = 4096;

    private final List<Root> roots;
    private final Clock clock;
    private final HashTree tree;
    private final Supplier<CloisterException> lostNode;
    /** One request asks about each folder on its path several times. */
    private final Map<Name, List<Version>> answered = new ConcurrentHashMap<>();

    /** What one root says of some names, and where its nodes are lost. */
    private record Reading(Clock clock, Map<Name, Line> lines, List<Span> holes) {
        boolean canTell(Span span) {
            return holes.stream().noneMatch(span::overlaps);
        }
    }

    /** Keeps the roots that no other follows. */
    State(Collection<Root> all, HashTree tree, Supplier<CloisterException> lostNode) {
        this.roots = all.stream()
                .filter(root -> all.stream()
                        .noneMatch(other -> other.clock().covers(root.clock())
                                && !root.clock().covers(other.clock())))
                .distinct()
                .toList();
        this.clock = roots.stream().map(Root::clock).reduce(Clock.ZERO, Clock::join);
        this.tree = tree;
        this.lostNode = lostNode;
    }

    /** How many roots have been written since protection began, or was last reset. */
    public long counter() {
        return clock.total();
    }

    public boolean isForked() {
        return roots.size() > 1;
    }

    /** Whether some profile holds the ledger against a TPM. */
    public boolean namesTpm() {
        return tick() != 0;
    }

    /** What may have this name. */
    public List<Version> versionsOf(Name name) throws IOException {
        List<Version> versions = answered.get(name);
        if (versions == null) {
            versions = lookUp(name);
            if (answered.size() >= MAX_ANSWERS) {
                answered.clear();
            }
            answered.put(name, versions);
        }
        return versions;
    }

    private List<Version> lookUp(Name name) throws IOException {
        Line line = read(
                        tree.positionOf(name),
                        (lines, into) -> into.compute(name, (_, old) -> lines.getOrDefault(name, old)))
                .get(name);
        return line == null ? NOTHING : line.versions();
    }

    /** The same for each name of a folder. One that is left out is absent. */
    public Map<String, List<Version>> versionsIn(String folder) throws IOException {
        Map<String, List<Version>> versions = new HashMap<>();
        read(
                        tree.spanOf(folder),
                        (lines, into) -> into.putAll(
                                Maps.filterKeys(lines, name -> name.folder().equals(folder))))
                .forEach((name, line) -> versions.put(name.text(), line.versions()));
        return versions;
    }

    /** The lines of changes that are under way, or were cut short. */
    public List<Line> unsettled() {
        return roots.stream()
                .flatMap(root -> root.recent().values().stream())
                .filter(line -> !line.isSettled())
                .distinct()
                .toList();
    }

    Collection<Line> allLines() throws IOException {
        return read(Span.ALL, (lines, into) -> into.putAll(lines)).values();
    }

    List<Root> roots() {
        return roots;
    }

    Clock clock() {
        return clock;
    }

    long tick() {
        return roots.stream().mapToLong(Root::tick).max().orElse(0);
    }

    /** The lines that {@code pick} copies from the buckets of a span, and then from the recent ones. */
    private Map<Name, Line> read(Span span, BiConsumer<Map<Name, Line>, Map<Name, Line>> pick) throws IOException {
        List<Reading> readings = new ArrayList<>();
        for (Root root : roots) {
            Map<Name, Line> lines = new HashMap<>();
            List<Span> holes =
                    tree.visit(new HashTree.Ref(Span.ALL, root.tree()), span, bucket -> pick.accept(bucket, lines));
            pick.accept(root.recent(), lines);
            readings.add(new Reading(root.clock(), lines, holes));
        }
        // In a fork, each writer deletes the nodes that it has replaced, though the other's root may still name them.
        for (Reading reading : readings) {
            for (Span hole : reading.holes()) {
                if (readings.stream().noneMatch(other -> other.canTell(hole))) {
                    throw lostNode.get();
                }
            }
        }
        return isForked() ? join(readings) : readings.getFirst().lines();
    }

    private Map<Name, Line> join(List<Reading> readings) {
        Map<Name, Line> joined = new HashMap<>();
        for (Reading reading : readings) {
            for (Line line : reading.lines().values()) {
                if (readings.stream().noneMatch(other -> hasReplaced(other, line))) {
                    joined.merge(line.name(), line, (one, other) -> one.equals(other) ? one : both(one, other));
                }
            }
        }
        return joined;
    }

    /** Whether a writer had seen this line, and has something else or nothing in its place. */
    private boolean hasReplaced(Reading reading, Line line) {
        Line own = reading.lines().get(line.name());
        return (own != null || reading.canTell(tree.positionOf(line.name())))
                && !line.equals(own)
                && reading.clock().of(line.writer()) >= line.count();
    }

    private static Line both(Line one, Line other) {
        List<Version> versions = Stream.concat(one.versions().stream(), other.versions().stream())
                .distinct()
                .toList();
        return new Line(one.name(), versions, true, Clock.NOBODY, 0);
    }
}
