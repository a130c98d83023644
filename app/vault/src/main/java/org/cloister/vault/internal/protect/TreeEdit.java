package org.cloister.vault.internal.protect;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.protect.HashTree.Node;
import org.cloister.vault.internal.protect.HashTree.Ref;

/** Puts lines into a hash tree. It reads and replaces only the nodes on their paths. */
final class TreeEdit {
    private final HashTree tree;
    private final Supplier<CloisterException> lostNode;
    private final Map<Ref, Node> made = new HashMap<>();
    private final Set<Ref> replaced = new HashSet<>();

    TreeEdit(HashTree tree, Supplier<CloisterException> lostNode) {
        this.tree = tree;
        this.lostNode = lostNode;
    }

    /** Stores the new nodes durably beside the old, and returns the new tree's hash. A line that is absent is taken out. */
    MultisetHash apply(MultisetHash top, Collection<Line> lines) throws IOException {
        MultisetHash hash = update(new Ref(Span.ALL, top), lines);
        for (Map.Entry<Ref, Node> node : made.entrySet()) {
            tree.store(node.getKey(), node.getValue());
        }
        tree.shelf().sync();
        return hash;
    }

    /** Call it once a root that names the new tree is durable. */
    void deleteReplaced() throws IOException {
        replaced.removeAll(made.keySet());
        tree.shelf().delete(replaced.stream().map(Ref::label).toList());
    }

    /** The same, for a tree that was built from nothing. */
    void deleteAllOthers() throws IOException {
        tree.shelf().deleteAllBut(made.keySet().stream().map(Ref::label).toList());
    }

    private MultisetHash update(Ref ref, Collection<Line> changes) throws IOException {
        if (ref.isBucket()) {
            Map<Name, Line> lines = takeLines(ref);
            changes.forEach(line -> lines.put(line.name(), line));
            lines.values().removeIf(Line::isAbsent);
            return build(ref.span(), lines.values());
        }
        List<MultisetHash> children = new ArrayList<>(take(ref).children());
        for (Map.Entry<Integer, List<Line>> part : split(ref.span(), changes).entrySet()) {
            int digit = part.getKey();
            children.set(digit, update(new Ref(ref.span().child(digit), children.get(digit)), part.getValue()));
        }
        Ref changed = new Ref(ref.span(), MultisetHash.union(children));
        made.put(changed, new Node(Map.of(), List.copyOf(children)));
        return changed.isBucket() ? build(ref.span(), takeLines(changed).values()) : changed.hash();
    }

    private MultisetHash build(Span span, Collection<Line> lines) {
        Ref ref = new Ref(span, tree.hashOf(lines));
        if (!ref.isBucket()) {
            List<MultisetHash> children = new ArrayList<>(Collections.nCopies(Span.FANOUT, MultisetHash.EMPTY));
            split(span, lines).forEach((digit, part) -> children.set(digit, build(span.child(digit), part)));
            made.put(ref, new Node(Map.of(), List.copyOf(children)));
        } else if (!lines.isEmpty()) {
            made.put(ref, new Node(Maps.uniqueIndex(lines, Line::name), List.of()));
        }
        return ref.hash();
    }

    private Map<Integer, List<Line>> split(Span span, Collection<Line> lines) {
        return lines.stream().collect(Collectors.groupingBy(line -> span.digitOf(tree.positionOf(line.name()))));
    }

    /** Takes a node out of the tree with all below it, and gives their lines. */
    private Map<Name, Line> takeLines(Ref ref) throws IOException {
        Node node = take(ref);
        Map<Name, Line> lines = new HashMap<>(node.lines());
        for (int digit = 0; digit < node.children().size(); digit++) {
            lines.putAll(
                    takeLines(new Ref(ref.span().child(digit), node.children().get(digit))));
        }
        return lines;
    }

    private Node take(Ref ref) throws IOException {
        replaced.add(ref);
        Node unstored = made.remove(ref);
        return unstored != null ? unstored : tree.load(ref).orElseThrow(lostNode);
    }
}
