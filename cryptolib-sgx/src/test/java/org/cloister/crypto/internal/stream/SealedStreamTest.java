package org.cloister.crypto.internal.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.UNSUPPORTED;
import static org.cloister.crypto.Engine.CHUNK_BYTES;
import static org.cloister.crypto.Engine.OVERHEAD_BYTES;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.RandomInput;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.jvm.TestIssuer;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.scheme.Schemes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SealedStreamTest {
    private static final TestIssuer ISSUER = new TestIssuer(1);
    private static final int FRAME_OVERHEAD = Integer.BYTES + OVERHEAD_BYTES;

    private final Engine engine = TestEngines.openUsual();
    private final RandomInput random = new RandomInput(1);
    private final Policy policy = Policy.parse("dept=finance and auditor");
    private final Attributes held = Attributes.parse("dept=finance, auditor");
    private final byte[] userKey = ISSUER.issue(held);
    private final AttributeKey key = TestIssuer.deliver(engine, userKey);

    SealedStreamTest() throws CloisterException {}

    @AfterEach
    void closeEngine() {
        engine.close();
    }

    @ParameterizedTest
    @MethodSource(TestEngines.ALL)
    void crossesEnginesAtEverySize(EngineKind kind) throws IOException {
        try (Engine other = TestEngines.open(kind)) {
            for (int size : new int[] {0, 1, CHUNK_BYTES, 8 * CHUNK_BYTES, 17 * CHUNK_BYTES + 1}) {
                byte[] data = random.bytes(size);
                assertThat(unseal(seal(other, new ByteArrayInputStream(data)))).isEqualTo(data);

                ByteArrayOutputStream out = new ByteArrayOutputStream();
                read(seal(engine, new ByteArrayInputStream(data)))
                        .unseal(other, ISSUER.epoch(), TestIssuer.deliver(other, userKey), held, out);
                assertThat(out.toByteArray()).isEqualTo(data);
            }
        }
    }

    @Test
    void theHeaderNamesTeamEpochAndTerms() throws IOException {
        SealedStream stream = read(seal(engine, InputStream.nullInputStream()));
        assertThat(stream.allegedTeam()).isEqualTo(ISSUER.epoch().team());
        assertThat(stream.allegedEpoch()).isEqualTo(ISSUER.epoch().id());
        assertThat(stream.allegedTerms()).isEqualTo(policy);
    }

    @Test
    void eachPieceOfALiveStreamIsOutBeforeTheNextIsRead() throws IOException {
        ByteArrayOutputStream wire = new ByteArrayOutputStream();
        List<Integer> sent = new ArrayList<>();
        InputStream sensor = trickle(random.bytes(4500), 1500, () -> sent.add(wire.size()));
        SealedStream.seal(engine, ISSUER.epoch(), policy, sensor, new BufferedOutputStream(wire));
        int frame = 1500 + FRAME_OVERHEAD;
        int header = wire.size() - 3 * frame - FRAME_OVERHEAD;
        assertThat(sent).containsExactly(header, header + frame, header + 2 * frame, header + 3 * frame);

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        SealedStream twoPieces = read(Arrays.copyOf(wire.toByteArray(), header + 2 * frame));
        assertRefused(
                DAMAGED, () -> twoPieces.unseal(engine, ISSUER.epoch(), key, held, new BufferedOutputStream(out)));
        assertThat(out.size()).isEqualTo(3000);
    }

    @Test
    void everyCutAndEveryChangedByteIsRefused() throws IOException {
        byte[] sealed = seal(engine, trickle(random.bytes(6), 3, () -> {}));
        int header = headerSize(sealed);
        for (int i = 0; i < sealed.length; i += i < 130 || i >= header ? 1 : 10) {
            byte[] cut = Arrays.copyOf(sealed, i);
            assertRefused(DAMAGED, () -> unseal(cut));
            byte[] altered = sealed.clone();
            altered[i] ^= 1;
            assertThatThrownBy(() -> unseal(altered)).isInstanceOf(CloisterException.class);
        }
    }

    @Test
    void framesCannotBeMovedDroppedRepeatedOrBorrowed() throws IOException {
        byte[] data = random.bytes(20);
        List<byte[]> a = parts(seal(engine, trickle(data, 10, () -> {})));
        List<byte[]> b = parts(seal(engine, trickle(data, 10, () -> {})));
        assertThat(unseal(join(a.get(0), a.get(1), a.get(2), a.get(3)))).isEqualTo(data);
        for (byte[] forged : List.of(
                join(a.get(0), a.get(2), a.get(1), a.get(3)),
                join(a.get(0), a.get(1), a.get(3)),
                join(a.get(0), a.get(1), a.get(1), a.get(2), a.get(3)),
                join(a.get(0), a.get(1), b.get(2), a.get(3)),
                join(b.get(0), a.get(1), a.get(2), a.get(3)),
                join(a.get(0), a.get(1), a.get(2), a.get(3), a.get(3)))) {
            assertRefused(DAMAGED, () -> unseal(forged));
        }
    }

    @Test
    void aLongStreamChangesItsKeyAsTheFormatSays() throws IOException {
        int framesPerKey = 65_536;
        byte[] data = random.bytes(framesPerKey + 1);
        byte[] sealed = seal(engine, trickle(data, 1, () -> {}));
        assertThat(unseal(sealed)).isEqualTo(data);

        Header header = Header.read(new ByteArrayInputStream(sealed));
        Key streamKey = Schemes.of(engine)
                .unsealWithTerms(key, ISSUER.epoch(), policy, Context.of("stream-key"), header.sealedKey())
                .orElseThrow();
        Key first = header.contentKey(engine, streamKey);
        Key second = engine.derive(first, Context.of("stream-next"));
        List<byte[]> parts = parts(sealed);
        assertThat(opens(first, framesPerKey - 1, parts)).isTrue();
        assertThat(opens(first, framesPerKey, parts)).isFalse();
        assertThat(opens(second, framesPerKey, parts)).isTrue();
    }

    @Test
    void aFrameCannotLoseItsLastChunk() throws IOException {
        List<byte[]> parts = parts(seal(engine, new ByteArrayInputStream(random.bytes(2 * CHUNK_BYTES))));
        byte[] shortened = Arrays.copyOf(parts.get(1), CHUNK_BYTES + FRAME_OVERHEAD);
        ByteBuffer.wrap(shortened).putInt(CHUNK_BYTES);
        assertRefused(DAMAGED, () -> unseal(join(parts.get(0), shortened, parts.get(2))));
    }

    @Test
    void aRefusalSaysWhatIsUnmetAndAnotherKeyMayFollow() throws IOException {
        SealedStream stream = read(seal(engine, new ByteArrayInputStream(new byte[] {7})));
        assertThat(refusalOf(stream, Attributes.parse("dept=finance"))).contains("unmet: auditor.");
        assertThat(refusalOf(stream, policy)).contains("takes attributes");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertRefused(NO_ACCESS, () -> stream.unseal(engine, new TestIssuer(9).epoch(), key, held, out));
        stream.unseal(engine, ISSUER.epoch(), key, held, out);
        assertThat(out.toByteArray()).containsExactly(7);
    }

    @Test
    void dataWithAttributesOpensForAKeyWithAPolicy() throws IOException {
        ByteArrayOutputStream sealed = new ByteArrayOutputStream();
        SealedStream.seal(engine, ISSUER.epoch(), held, new ByteArrayInputStream(new byte[] {7}), sealed);
        SealedStream stream = read(sealed.toByteArray());
        assertThat(refusalOf(stream, Policy.parse("auditor and year=2026"))).contains("unmet: year=2026.");
        assertThat(refusalOf(stream, held)).contains("takes a key policy");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        stream.unseal(engine, ISSUER.epoch(), TestIssuer.deliver(engine, ISSUER.issue(policy)), policy, out);
        assertThat(out.toByteArray()).containsExactly(7);
    }

    @Test
    void otherFilesAndNewerVersionsAreNamedAsSuch() throws IOException {
        assertRefused(INVALID_INPUT, () -> read(random.bytes(100))).contains("not sealed data");
        byte[] newer = seal(engine, InputStream.nullInputStream());
        newer[4] = 2;
        assertRefused(UNSUPPORTED, () -> read(newer)).contains("version 2");
    }

    private boolean opens(Key contentKey, int frame, List<byte[]> parts) {
        ByteBuffer chunk = ByteBuffer.wrap(parts.get(1 + frame)).position(Integer.BYTES);
        return engine.openChunks(contentKey, 64L * frame, chunk, ByteBuffer.allocate(1));
    }

    private String refusalOf(SealedStream stream, Terms keyTerms) {
        AttributeKey other = TestIssuer.deliver(engine, ISSUER.issue(keyTerms));
        return assertRefused(
                        NO_ACCESS,
                        () -> stream.unseal(engine, ISSUER.epoch(), other, keyTerms, OutputStream.nullOutputStream()))
                .actual();
    }

    private byte[] seal(Engine sealer, InputStream data) throws IOException {
        ByteArrayOutputStream sealed = new ByteArrayOutputStream();
        SealedStream.seal(sealer, ISSUER.epoch(), policy, data, sealed);
        return sealed.toByteArray();
    }

    private byte[] unseal(byte[] sealed) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        read(sealed).unseal(engine, ISSUER.epoch(), key, held, out);
        return out.toByteArray();
    }

    private static SealedStream read(byte[] sealed) throws IOException {
        return SealedStream.read(new ByteArrayInputStream(sealed));
    }

    private static InputStream trickle(byte[] data, int piece, Runnable beforeEachRead) {
        return new ByteArrayInputStream(data) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                beforeEachRead.run();
                return super.read(into, offset, Math.min(length, piece));
            }
        };
    }

    private static int headerSize(byte[] sealed) {
        return ByteBuffer.wrap(sealed).getInt(6);
    }

    /** The header, then each frame. */
    private static List<byte[]> parts(byte[] sealed) {
        List<byte[]> parts = new ArrayList<>(List.of(Arrays.copyOf(sealed, headerSize(sealed))));
        for (int start = headerSize(sealed); start < sealed.length; start += parts.getLast().length) {
            int length = ByteBuffer.wrap(sealed).getInt(start);
            int chunks = Math.max(1, Math.ceilDiv(length, CHUNK_BYTES));
            parts.add(Arrays.copyOfRange(sealed, start, start + Integer.BYTES + length + chunks * OVERHEAD_BYTES));
        }
        return parts;
    }

    private static byte[] join(byte[]... parts) {
        return org.bouncycastle.util.Arrays.concatenate(parts);
    }
}
