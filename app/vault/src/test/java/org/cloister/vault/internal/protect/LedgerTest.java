package org.cloister.vault.internal.protect;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.disk.Disk;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LedgerTest {
    private static final byte[] KEY = new byte[64];
    private static final int SEALED_CHUNK = 32 * 1024 + 28;

    private final Path disk = Jimfs.newFileSystem(Configuration.unix()).getPath("/");
    private final Site site =
            new Site(disk.resolve("vault-" + Id.random()), Id.random(), Id.random(), disk.resolve("anchors"));
    private Scribe scribe;

    @BeforeEach
    void open() throws IOException {
        Files.createDirectory(site.folder());
        scribe = new Scribe(new Ledger(site, KEY, false));
    }

    @Test
    void aTreeThatGrowsAndShrinksHoldsItsLinesAndLeavesNoNodeBehind() throws IOException {
        Random random = new Random(1);
        Map<Name, List<Version>> model = new HashMap<>();
        scribe.start(Map.of(), null);
        for (int round = 0; round < 60; round++) {
            Map<Name, List<Version>> changes = new HashMap<>();
            for (int i = 0; i < 100; i++) {
                Name name = new Name("folder " + random.nextInt(2), "name " + random.nextInt(300));
                changes.put(name, List.of(round < 20 ? new Version.Folder("id " + round) : Version.ABSENT));
            }
            scribe.commit(changes);
            model.putAll(changes);
            if (round % 10 == 9) {
                State state = new Ledger(site, KEY, false).state();
                for (Name name : model.keySet()) {
                    assertThat(state.versionsOf(name)).isEqualTo(model.get(name));
                }
            }
        }
        assertThat(nodes()).hasSizeLessThanOrEqualTo(1);
    }

    @Test
    void aLookupAmong16384NeedsOnlyTheNodesOnItsPath() throws IOException {
        Map<Name, Version> all = new HashMap<>();
        for (int i = 0; i < 16_384; i++) {
            all.put(new Name("", "file " + i), new Version.Folder("id " + i));
        }
        scribe.start(all, null);
        Name name = new Name("", "file 7");
        int needed = 0;
        for (Path node : nodes()) {
            Files.move(node, disk.resolve("aside"), REPLACE_EXISTING);
            try {
                assertThat(new Ledger(site, KEY, false).state().versionsOf(name))
                        .containsExactly(all.get(name));
            } catch (CloisterException e) {
                needed++;
                Files.move(disk.resolve("aside"), node);
            }
        }
        assertThat(needed).as("six branches and a bucket").isEqualTo(7);
    }

    @Test
    void aSmallWriteToAGibibyteReadsOnePageOfNonces() throws IOException {
        long count = 32 * 1024;
        long[] reads = {0};
        Map<Long, Byte> rewritten = new HashMap<>();
        Chunks.Source file = (chunk, nonce) -> {
            reads[0]++;
            nonce.putLong(0, chunk).put(8, rewritten.getOrDefault(chunk, (byte) 0));
        };
        Id key = Id.random();
        Version.File before = Chunks.scan(scribe.ledger(), file, count).save(key, 1L << 30);

        reads[0] = 0;
        Chunks chunks = Chunks.expect(scribe.ledger(), file, List.of(before)).orElseThrow();
        assertThat(chunks.prepare(9000, 9000)).isTrue();
        chunks.wrote(9000, ByteBuffer.allocate(SEALED_CHUNK).putLong(0, 9000).put(8, (byte) 1));
        Version.File after = chunks.save(key, 1L << 30);
        assertThat(reads[0]).isEqualTo(128);

        assertThat(Chunks.expect(scribe.ledger(), file, List.of(after))
                        .orElseThrow()
                        .prepare(9000, 9000))
                .as("the old chunk")
                .isFalse();
        rewritten.put(9000L, (byte) 1);
        assertThat(Chunks.scan(scribe.ledger(), file, count).save(key, 1L << 30))
                .isEqualTo(after)
                .isNotEqualTo(before);
        Disk.deleteTree(scribe.ledger().pages().folder());
        assertThat(Chunks.expect(scribe.ledger(), file, List.of(after)))
                .as("without its table")
                .isPresent();
        assertThat(Chunks.expect(scribe.ledger(), file, List.of(before))).isEmpty();
    }

    @Test
    void aRootWhoseWritingFailedCannotStandInForALaterOne() throws IOException {
        Name name = new Name("", "a");
        scribe.start(Map.of(name, new Version.Folder("old")), null);
        scribe.announce(Map.of(name, List.of(new Version.Folder("new"))));
        Path root = Disk.children(site.stored()).stream()
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow();
        byte[] before = Files.readAllBytes(root);
        Anchor.Marks marks = site.anchor().read();

        // What a failure leaves: storage has the root, and the profile has not noted it.
        scribe.announce(Map.of(new Name("", "b"), List.of(new Version.Folder("other"))));
        byte[] kept = Files.readAllBytes(root);
        Files.write(root, before);
        long count = marks.seen().of(marks.self());
        Files.move(site.anchor().markOf(marks.self(), count + 1), site.anchor().markOf(marks.self(), count));

        new Scribe(new Ledger(site, KEY, false)).commit(Map.of(name, List.of(new Version.Folder("new"))));
        Files.write(root, kept);
        assertThatThrownBy(new Ledger(site, KEY, false)::state).hasMessageContaining("rolled back");
    }

    private List<Path> nodes() throws IOException {
        return Disk.children(site.stored().resolve("nodes"));
    }
}
