package org.cloister.crypto.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.fuzz.Outline.ENGINE;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.cryptor.ContentCipher;
import org.cloister.crypto.internal.cryptor.ContentKey;
import org.cloister.crypto.internal.cryptor.MemoryEpochs;
import org.cloister.crypto.internal.cryptor.SgxCryptor;
import org.cloister.crypto.internal.enclave.Replies;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.crypto.internal.storage.Pack;
import org.cloister.crypto.internal.storage.PackDraft;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.crypto.internal.stream.Frames;
import org.cloister.crypto.internal.stream.Header;

/** The containers: records, packs, a file's header, sealed streams and an enclave's replies. */
class RecordsFuzzTest extends FuzzTarget {
    private static final Id SCOPE = Id.hash(new byte[0]);
    private static final Key KEY = Outline.key(0);

    @Override
    protected List<Parser> parsers(Path scratch) throws IOException {
        SignedRecord first = sample().sign(SCOPE, ENGINE, KEY);
        SignedRecord second = sample().after(List.of(first)).sign(SCOPE, ENGINE, KEY);
        byte[] unsigned = new Draft(Kind.LEAF).u8(1, 1).unsigned();
        Map<Id, byte[]> objects = new HashMap<>();
        for (byte number = 0; number < 40; number++) {
            objects.put(Id.hash(new byte[] {number}), new byte[] {number});
        }
        List<byte[]> packs = List.of(
                PackDraft.parcel(second, Map.of(Id.hash(unsigned), unsigned)).bytes(),
                PackDraft.archive(List.of(first), objects).bytes());
        byte[] header = new Header(SCOPE.bytes(), SCOPE.bytes(), Policy.parse("a or b>1"), new byte[8]).bytes();
        MemoryEpochs epochs = new MemoryEpochs(ENGINE);
        ContentCipher files = new SgxCryptor(ENGINE, epochs, new byte[64]).contents();
        return List.of(
                new Parser(
                        "signed record",
                        200,
                        List.of(Outline.of(first.bytes()), Outline.of(second.bytes())),
                        input -> readSigned(Outline.record(input))),
                new Parser("record file", 100, List.of(unsigned), input -> readFile(scratch, Id.hash(unsigned), input)),
                new Parser("pack", 200, packs, input -> readPack(scratch.resolve("pack"), input)),
                new Parser(
                        "stream header",
                        300,
                        List.of(Outline.of(header)),
                        input -> readStreamHeader(Outline.record(input))),
                new Parser("stream frames", 50, List.of(frames()), RecordsFuzzTest::readFrames),
                new Parser(
                        "file header", 100, List.of(files.newKey().header(3)), input -> readFileHeader(files, input)),
                new Parser(
                        "enclave reply",
                        200,
                        List.of(new byte[] {0, 0, 0, 2, 7, 7, 0, 0, 0, 0}),
                        RecordsFuzzTest::readReply));
    }

    private static Draft sample() {
        return new Draft(Kind.GRANT)
                .flag(1, true)
                .u8(2, 200)
                .u32(3, 70_000)
                .time(4, Instant.EPOCH)
                .text(5, "Zoë")
                .id(6, SCOPE)
                .id(6, SCOPE);
    }

    private static void readSigned(byte[] bytes) throws CloisterException {
        SignedRecord record =
                Envelope.require(Kind.GRANT, bytes, SCOPE, Outline.signingKey(0).bytes());
        Obstacles.throwGravest(record.tooNew().stream().toList());
        Fields in = record.fields(Kind.GRANT);
        Draft again = new Draft(Kind.GRANT)
                .parents(record.parents())
                .flag(1, in.flag(1))
                .u8(2, in.u8(2))
                .u32(3, in.u32(3))
                .time(4, in.time(4))
                .text(5, in.text(5));
        in.end(in.all(6, in::id)).forEach(id -> again.id(6, id));
        if (record.height() == 0) {
            assertThat(again.sign(SCOPE, ENGINE, KEY).bytes()).isEqualTo(bytes);
        }
    }

    private static void readFile(Path folder, Id id, byte[] content) throws IOException {
        Files.write(folder.resolve(id + " (conflict).rec"), content);
        assertThat(Id.hash(new RecordFolder(folder, "").read(id))).isEqualTo(id);
    }

    /** The cover's hash of the body is put right first, as anyone could. */
    private static void readPack(Path file, byte[] bytes) throws IOException {
        Pack claimed = Pack.open(Files.write(file, bytes));
        int bodyLength = claimed.cover().bodyLength();
        Id body = Id.hash(bytes, (int) claimed.size() - bodyLength, bodyLength);
        int hashAt = new String(bytes, ISO_8859_1)
                .indexOf(new String(claimed.cover().body().bytes(), ISO_8859_1));
        Pack pack = Pack.open(Files.write(
                file, ByteBuffer.wrap(bytes).put(hashAt, body.bytes()).array()));
        assertThat(pack.tips().stream().map(Id::hash).toList())
                .isEqualTo(pack.cover().tips());
        for (Map.Entry<Id, byte[]> record : pack.records().entrySet()) {
            assertThat(Id.hash(record.getValue())).isEqualTo(record.getKey());
            assertThat(pack.lists(record.getKey())).isTrue();
        }
    }

    private static void readStreamHeader(byte[] bytes) throws IOException {
        assertThat(bytes)
                .startsWith(Header.read(new ByteArrayInputStream(bytes)).bytes());
    }

    private static byte[] frames() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        InputStream twoReads =
                new SequenceInputStream(new ByteArrayInputStream(new byte[3]), new ByteArrayInputStream(new byte[2]));
        Frames.seal(ENGINE, ENGINE.importKey(Outline.secret(0)), twoReads, out);
        return out.toByteArray();
    }

    private static void readFrames(byte[] bytes) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Frames.open(ENGINE, ENGINE.importKey(Outline.secret(0)), new ByteArrayInputStream(bytes), out);
        assertThat(out.toByteArray()).isEqualTo(new byte[5]);
    }

    private static void readFileHeader(ContentCipher files, byte[] bytes) throws IOException {
        try (ContentKey key = accepted(files.openHeader(Arrays.copyOf(bytes, files.headerBytes())))) {
            assertThat(key.leastChunks()).isEqualTo(3);
        }
    }

    private static void readReply(byte[] bytes) throws CloisterException {
        ByteBuffer again = ByteBuffer.allocate(bytes.length);
        accepted(Replies.valuesOf(bytes))
                .forEach(value -> again.putInt(value.length).put(value));
        assertThat(again.array()).isEqualTo(bytes);
    }
}
