package org.cloister.crypto.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.CloisterException.Reason.UNSUPPORTED;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.AbstractStringAssert;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Forgeries;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.jvm.JvmEngine;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChainTest {
    private final Engine engine = new JvmEngine();
    private final Key key = engine.generate();
    private final Id scope = Id.random();

    @TempDir
    Path root;

    private RecordFolder storage;
    private SignedRecord first;
    private SignedRecord second;

    @BeforeEach
    void startChain() throws IOException {
        storage = new RecordFolder(root.resolve("storage"), "");
        first = append();
        second = append(first);
    }

    @Test
    void wholeChainMayBeWrittenBy() throws IOException {
        assertThat(read().obstacle()).isEmpty();
        assertThat(heads()).containsExactly(second.id());
    }

    @Test
    void profileNeverGoesBack() throws IOException {
        read();
        Files.delete(fileOf(second));

        assertThat(heads()).containsExactly(second.id());
        assertObstacle(SYNCING).contains("behind");

        storage.write(second.bytes());
        assertThat(read().obstacle()).isEmpty();
    }

    @Test
    void gapIsLagAndNoFork() throws IOException {
        append(second);
        Files.delete(fileOf(second));

        assertObstacle(SYNCING).contains("has not arrived whole");
    }

    @Test
    void forkStopsWritesUntilItIsMerged() throws IOException {
        SignedRecord other = append(first);
        assertObstacle(SYNCING).contains("two places at once", "the merger");

        SignedRecord merge = append(second, other);
        assertThat(read().obstacle()).isEmpty();
        assertThat(heads()).containsExactly(merge.id());
    }

    @Test
    void damagedHeadStopsWrites() throws IOException {
        Files.write(fileOf(second), Forgeries.flipped(second.bytes(), 50));

        assertObstacle(DAMAGED);
    }

    @Test
    void forgeriesAreSkipped() throws IOException {
        Key stranger = engine.generate();
        SignedRecord foreign = link(second).sign(scope, engine, stranger);
        storage.write(foreign.bytes());
        storage.write(Forgeries.resigned(foreign.bytes(), Forgeries.VERSION_AT, 2, engine, stranger));
        storage.write(link(second).sign(Id.random(), engine, key).bytes());
        storage.write(new Draft(Kind.GROUP_EPOCH)
                .after(List.of(second))
                .sign(scope, engine, key)
                .bytes());
        storage.write(Forgeries.flipped(second.bytes(), second.bytes().length - 1));

        assertThat(read().obstacle()).isEmpty();
        assertThat(heads()).containsExactly(second.id());
    }

    @Test
    void newerVersionStopsWritesEvenAfterItIsDeleted() throws IOException {
        byte[] newer =
                Forgeries.resigned(link(second).sign(scope, engine, key).bytes(), Forgeries.VERSION_AT, 2, engine, key);
        storage.write(newer);
        assertObstacle(UNSUPPORTED).contains("format version 2");
        assertThat(heads()).containsExactly(second.id());

        Files.delete(storage.list().get(Id.hash(newer)).getFirst());
        assertObstacle(UNSUPPORTED);
    }

    @Test
    void unknownKindStopsWrites() throws IOException {
        storage.write(Forgeries.resigned(second.bytes(), Forgeries.KIND_AT, 99, engine, key));

        assertObstacle(UNSUPPORTED).contains("kind 99");
    }

    @Test
    void profileThatCannotKeepWhatItSeesMayNotWrite() throws IOException {
        Files.createFile(root.resolve("seen"));

        assertThat(heads()).containsExactly(second.id());
        assertObstacle(SYNCING).contains("could not note");
    }

    private Draft link(SignedRecord... parents) {
        return new Draft(Kind.LOG_ENTRY).after(List.of(parents)).id(1, Id.random());
    }

    private SignedRecord append(SignedRecord... parents) throws IOException {
        SignedRecord link = link(parents).sign(scope, engine, key);
        storage.write(link.bytes());
        return link;
    }

    private Path fileOf(SignedRecord link) throws IOException {
        return storage.list().get(link.id()).getFirst();
    }

    private Chain read() throws IOException {
        byte[] signer = engine.publicKeys(key).signingKey();
        return Chain.read(
                new Chain.Rules(Kind.LOG_ENTRY, scope, signer, "The log", "the merger", "repair"),
                storage,
                new RecordFolder(root.resolve("seen"), ""));
    }

    private List<Id> heads() throws IOException {
        return read().heads().stream().map(SignedRecord::id).toList();
    }

    private AbstractStringAssert<?> assertObstacle(Reason reason) {
        return assertRefused(reason, () -> {
            throw read().obstacle().orElseThrow();
        });
    }
}
