package org.cloister.team.internal.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.jspecify.annotations.Nullable;

/** Reads a hash trie from keys to records. It keeps the nodes that it has read, and is not safe for several threads. */
public final class Tree {
    private sealed interface Node {}

    private record Branch(SortedMap<Integer, Id> children) implements Node {}

    private record Leaf(SortedMap<Id, byte[]> values) implements Node {}

    private static final int MAX_DEPTH = 2 * Id.BYTES;

    private final ObjectSource objects;
    private final @Nullable Id root;
    private final Map<Id, Node> nodes = new HashMap<>();

    public Tree(ObjectSource objects, @Nullable Id root) {
        this.objects = objects;
        this.root = root;
    }

    public Optional<byte[]> get(Id key) throws IOException {
        Id next = root;
        for (int depth = 0; next != null; depth++) {
            switch (node(next, depth)) {
                case Leaf leaf -> {
                    return Optional.ofNullable(leaf.values().get(key));
                }
                case Branch branch -> next = branch.children().get(digit(key, depth));
            }
        }
        return Optional.empty();
    }

    public SortedMap<Id, byte[]> all() throws IOException {
        SortedMap<Id, byte[]> values = new TreeMap<>();
        if (root != null) {
            collect(root, 0, new HashSet<>(), values);
        }
        return values;
    }

    /** Each node once: a few branches that all name the next one many times would otherwise take for ever. */
    private void collect(Id id, int depth, Set<Id> visited, Map<Id, byte[]> values) throws IOException {
        if (!visited.add(id)) {
            return;
        }
        switch (node(id, depth)) {
            case Leaf leaf -> values.putAll(leaf.values());
            case Branch branch -> {
                for (Id child : branch.children().values()) {
                    collect(child, depth + 1, visited, values);
                }
            }
        }
    }

    private Node node(Id id, int depth) throws IOException {
        Node node = nodes.get(id);
        if (node == null) {
            byte[] record = objects.read(id);
            node = Kind.BRANCH.isClaimedBy(record) ? readBranch(record) : readLeaf(record);
            nodes.put(id, node);
        }
        if (node instanceof Branch && depth == MAX_DEPTH) {
            throw Fields.malformed(Kind.BRANCH);
        }
        return node;
    }

    private static Branch readBranch(byte[] record) throws IOException {
        Fields fields = Fields.of(Kind.BRANCH, record);
        SortedMap<Integer, Id> children = new TreeMap<>();
        while (fields.has(1)) {
            ByteBuffer child = ByteBuffer.wrap(fields.bytes(1, 1 + Id.BYTES));
            children.put(Byte.toUnsignedInt(child.get()), Id.read(child));
        }
        return fields.end(new Branch(children));
    }

    private static Leaf readLeaf(byte[] record) throws IOException {
        Fields fields = Fields.of(Kind.LEAF, record);
        SortedMap<Id, byte[]> values = new TreeMap<>();
        while (fields.has(1)) {
            byte[] item = fields.bytes(1);
            fields.check(item.length > Id.BYTES);
            values.put(Id.read(ByteBuffer.wrap(item)), Arrays.copyOfRange(item, Id.BYTES, item.length));
        }
        return fields.end(new Leaf(values));
    }

    private static int digit(Id key, int depth) {
        int pair = key.bytes()[depth / 2];
        return (depth % 2 == 0 ? pair >> 4 : pair) & 0xf;
    }
}
