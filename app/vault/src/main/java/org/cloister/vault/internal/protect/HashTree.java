package org.cloister.vault.internal.protect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.cloister.crypto.Context;

/**
 * The stored lines, under one multiset hash. A line's position starts with a hash of its folder and goes on with one of
 * its name, so a large folder has buckets of its own, and small ones share one. A node's hash is that of all the lines
 * below it, and decides its file's name and key: nodes never change, and the same lines always give the same nodes.
 */
final class HashTree {
    private static final int BUCKET_LINES = 128;
    private static final int FOLDER_DIGITS = 4;
    private static final int CACHED_LINES = 100_000;

    /** A full bucket of the longest names takes a third of this. */
    private static final int MAX_NODE_BYTES = 4 << 20;
    /** A node that was replaced is never asked for again, and would fill the cache of a busy writer. */
    private static final Duration UNUSED = Duration.ofSeconds(30);

    /** Names the node that holds the lines of a span, if they have this hash. */
    record Ref(Span span, MultisetHash hash) {
        boolean isBucket() {
            return hash.count() <= BUCKET_LINES || span.depth() == Span.MAX_DEPTH;
        }

        Context label() {
            return Context.of("ledger-node", span.bytes(), hash.bytes());
        }
    }

    /** A bucket has only lines, and a branch only its children's hashes. */
    record Node(Map<Name, Line> lines, List<MultisetHash> children) {
        static final Node EMPTY = new Node(Map.of(), List.of());

        byte[] bytes() {
            return Codec.encode(out -> {
                Codec.writeList(out, lines.values(), Line::bytes);
                Codec.writeList(out, children, MultisetHash::bytes);
            });
        }

        static Node read(ByteBuffer in) {
            return new Node(
                    Maps.uniqueIndex(Codec.readList(in, Line::read), Line::name),
                    Codec.readList(in, MultisetHash::read));
        }
    }

    private final Shelf shelf;
    private final Secrets secrets;
    private final Cache<Ref, Node> verified = CacheBuilder.newBuilder()
            .expireAfterAccess(UNUSED)
            .maximumWeight(CACHED_LINES)
            .weigher((Ref _, Node node) -> node.lines().size() + node.children().size())
            .build();

    HashTree(Shelf shelf, Secrets secrets) {
        this.shelf = shelf;
        this.secrets = secrets;
    }

    Shelf shelf() {
        return shelf;
    }

    Span spanOf(String folder) {
        return Span.ALL.extend(secrets.hash(Context.of("ledger-folder", folder.getBytes(UTF_8))), FOLDER_DIGITS);
    }

    Span positionOf(Name name) {
        Context context = Context.of(
                "ledger-position", name.folder().getBytes(UTF_8), name.text().getBytes(UTF_8));
        return spanOf(name.folder()).extend(secrets.hash(context), Span.MAX_DEPTH);
    }

    MultisetHash hashOf(Collection<Line> lines) {
        return lines.stream()
                .map(line -> secrets.element(Context.of("ledger-line", line.bytes())))
                .reduce(MultisetHash.EMPTY, MultisetHash::plus);
    }

    /** Hands over each bucket that overlaps a span, and returns the spans whose nodes cannot be read. */
    List<Span> visit(Ref ref, Span wanted, Consumer<Map<Name, Line>> buckets) throws IOException {
        Optional<Node> node = load(ref);
        if (node.isEmpty()) {
            return List.of(ref.span());
        }
        buckets.accept(node.get().lines());
        List<Span> holes = new ArrayList<>();
        List<MultisetHash> children = node.get().children();
        for (int digit = 0; digit < children.size(); digit++) {
            Span child = ref.span().child(digit);
            if (child.overlaps(wanted)) {
                holes.addAll(visit(new Ref(child, children.get(digit)), wanted, buckets));
            }
        }
        return holes;
    }

    /** Empty if storage lacks the node, or has one that does not add up to its hash. */
    Optional<Node> load(Ref ref) throws IOException {
        Node known = ref.hash().count() == 0 ? Node.EMPTY : verified.getIfPresent(ref);
        if (known != null) {
            return Optional.of(known);
        }
        Optional<Node> node = shelf.read(ref.label(), MAX_NODE_BYTES, Node::read)
                .filter(read -> read.children().size() == (ref.isBucket() ? 0 : Span.FANOUT))
                .filter(read -> hashOf(read.lines().values())
                        .plus(MultisetHash.union(read.children()))
                        .equals(ref.hash()));
        node.ifPresent(read -> verified.put(ref, read));
        return node;
    }

    void store(Ref ref, Node node) throws IOException {
        shelf.write(ref.label(), node.bytes());
        verified.put(ref, node);
    }
}
