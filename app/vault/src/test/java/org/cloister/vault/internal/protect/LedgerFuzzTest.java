package org.cloister.vault.internal.protect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.fuzz.FuzzTarget;
import org.cloister.crypto.fuzz.FuzzTarget.Parser;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.disk.Disk;

/** A protected vault's ledger, from a past member, who still has its keys. */
class LedgerFuzzTest extends FuzzTarget {
    private static final Id ID = Id.hash(new byte[0]);
    private static final byte[] NAME_KEY = new byte[64];
    private static final Name NAME = new Name("", "file");
    private static final Clock CLOCK = new Clock(Map.of(1L, 2L, 3L, 4L));
    private static final Version.File FILE = new Version.File(ID, 1, new MultisetHash(ID, 1));
    private static final Map<Name, Line> LINES = Maps.uniqueIndex(
            List.of(
                    new Line(NAME, List.of(FILE), false, 1, 2),
                    new Line(new Name("id", "ë"), List.of(Version.ABSENT, new Version.Open(ID)), true, 3, 4),
                    new Line(new Name("", "d"), List.of(new Version.Folder("id"), new Version.Link(ID)), false, 3, 1)),
            Line::name);

    @Override
    protected List<Parser> parsers(Path scratch) {
        Root root = new Root(CLOCK, 5, MultisetHash.EMPTY, LINES);
        HashTree.Node bucket = new HashTree.Node(LINES, List.of());
        Site site = new Site(scratch.resolve("vault"), ID, ID, scratch.resolve("anchors"));
        List<byte[]> lines = LINES.values().stream().map(Line::bytes).toList();
        return List.of(
                new Parser(
                        "line",
                        300,
                        lines,
                        input -> assertThat(decoded(input, Line::read).bytes()).isEqualTo(input)),
                new Parser("root", 40, List.of(root.bytes()), input -> readRoot(site, decoded(input, Root::read))),
                new Parser(
                        "node",
                        40,
                        List.of(bucket.bytes()),
                        input -> readNode(site, decoded(input, HashTree.Node::read))),
                new Parser("pages", 40, List.of(pages(128, 1), pages(1)), input -> readPages(site, input)));
    }

    /** It meets an honest root, of which it may be a fork. */
    private static void readRoot(Site site, Root root) throws IOException {
        assertThat(Codec.decode(root.bytes(), Root::read)).contains(root);
        Ledger ledger = empty(site);
        ledger.roots().write(1, root);
        ledger.roots().write(3, new Root(new Clock(Map.of(3L, 5L)), 0, MultisetHash.EMPTY, LINES));
        use(ledger);
    }

    private static void readNode(Site site, HashTree.Node node) throws IOException {
        assertThat(Codec.decode(node.bytes(), HashTree.Node::read)).contains(node);
        Ledger ledger = empty(site);
        MultisetHash hash = ledger.tree().hashOf(node.lines().values()).plus(MultisetHash.union(node.children()));
        ledger.tree().shelf().write(new HashTree.Ref(Span.ALL, hash).label(), node.bytes());
        ledger.roots().write(1, new Root(CLOCK, 0, hash, Map.of()));
        ledger.roots().write(3, new Root(new Clock(Map.of(3L, 5L)), 0, MultisetHash.EMPTY, Map.of()));
        use(ledger);
    }

    /** What was read can be merged and written to, and the profile then remembers all that it has seen. */
    private static void use(Ledger ledger) throws IOException {
        ledger.state()
                .versionsIn("")
                .values()
                .forEach(versions -> assertThat(versions).isNotEmpty());
        ledger.state().unsettled();
        Scribe scribe = new Scribe(ledger);
        scribe.merge();
        scribe.commit(Map.of(NAME, List.of(FILE)));
        State state = assertDoesNotThrow(ledger::state);
        assertThat(state.versionsOf(NAME)).containsExactly(FILE);
        assertThat(state.counter()).isPositive();
        assertThat(ledger.site().anchor().read().seen().covers(state.clock())).isTrue();
    }

    /** A file's size, and then its table of pages. Its last chunk is read, and written again. */
    private static void readPages(Site site, byte[] input) throws IOException {
        Version.File claimed = decoded(
                input,
                in -> new Version.File(ID, in.getInt(), MultisetHash.union(Codec.readList(in, MultisetHash::read))));
        decoded(new Line(NAME, List.of(claimed), false, 1, 1).bytes(), Line::read);
        Ledger ledger = empty(site);
        for (Context label : Chunks.labelsOf(List.of(claimed))) {
            ledger.pages().write(label, Arrays.copyOfRange(input, Integer.BYTES, input.length));
        }
        Chunks chunks = accepted(Chunks.expect(ledger, (_, _) -> {}, List.of(claimed)));
        long end = Math.ceilDiv(claimed.size(), Engine.CHUNK_BYTES);
        ByteBuffer sealed = ByteBuffer.allocate(Engine.OVERHEAD_BYTES);
        if (chunks.prepare(end, end)) {
            chunks.wrote(end, sealed);
            assertThat(chunks.match(end, sealed)).isTrue();
        }
    }

    private static byte[] pages(int... counts) {
        return Codec.encode(out -> {
            out.writeInt(IntStream.of(counts).sum() * Engine.CHUNK_BYTES);
            Codec.writeList(
                    out,
                    IntStream.of(counts)
                            .mapToObj(count -> new MultisetHash(ID, count))
                            .toList(),
                    MultisetHash::bytes);
        });
    }

    private static Ledger empty(Site site) throws IOException {
        Disk.deleteTree(site.folder().resolve(Site.FOLDER));
        Disk.deleteTree(site.anchors());
        Files.createDirectories(site.folder());
        return new Ledger(site, NAME_KEY, false);
    }

    private static <T> T decoded(byte[] input, Function<ByteBuffer, T> reader) throws CloisterException {
        return accepted(Codec.decode(input, reader));
    }
}
