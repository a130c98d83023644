package org.cloister.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.cloister.crypto.Engine.CHUNK_BYTES;
import static org.cloister.crypto.Engine.OVERHEAD_BYTES;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.cloister.crypto.internal.scheme.Broadcast;
import org.cloister.crypto.internal.scheme.Schemes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@link Engine} promises of each engine alone. {@link EngineAgreementTest} has what passes between two. */
@ParameterizedClass
@MethodSource(TestEngines.ALL)
class EngineContractTest {
    private static final Context CONTEXT = Context.of("test", new byte[] {1, 2});
    private static final HexFormat HEX = HexFormat.of();

    private final EngineKind kind;
    private final Engine engine;
    private final Key key;

    EngineContractTest(EngineKind kind) {
        this.kind = kind;
        this.engine = TestEngines.open(kind);
        this.key = engine.generate();
    }

    @AfterEach
    void closeEngine() {
        engine.close();
    }

    @Test
    void saysWhatItIs() {
        assertThat(engine.kind()).isEqualTo(kind);
        assertThat(Schemes.of(engine).authority().isPresent()).isEqualTo(kind != EngineKind.JVM);
        assertThat(engine.isProtected() && kind != EngineKind.HARDWARE).isFalse();
    }

    /** The expected values were computed from docs/formats.md with Python's cryptography package. */
    @Test
    void followsTheFormat() {
        byte[] secret = new byte[Key.BYTES];
        Arrays.fill(secret, (byte) 7);
        Key known = engine.importKey(secret);
        Arrays.fill(secret, (byte) 0);
        byte[] commitment = HEX.parseHex("6028040bc5938e9d4000dd8bfcc77ba758cda3a99281590af2b7f66bc410d0d5");
        byte[] data = {1, 2, 3};

        assertThat(engine.commit(known, CONTEXT)).isEqualTo(commitment);
        assertThat(HEX.formatHex(engine.commit(engine.derive(known, CONTEXT), CONTEXT)))
                .isEqualTo("d9cc35559f10d2320bfbbe8b4e543ce4a0c7126b122b310336171a61ead830b6");
        assertThat(HEX.formatHex(engine.publicKeys(known).bytes()))
                .isEqualTo("4f6db6d4f3698ea8d179d7fbb032a52c35ce85d21f414160243b23403fec7d6a"
                        + "dd7d4f5ababdcc227f99d13124a039cd18b5d1e4e91351e6b787622f16fdae82");
        assertThat(HEX.formatHex(engine.sign(known, data)))
                .isEqualTo("ab7a284ed84264215e60d1badbffd867588d80dfce7eae9e11dfa6880042c7f9"
                        + "d297dcf6343ee8538b089154f7eab9d91facab3e3504376a530b938ca023ac06");
        assertThat(engine.decrypt(
                        known, CONTEXT, HEX.parseHex("000102030405060708090a0b593724f82a0e4a8422ea97630bbbd1b3b0c01f")))
                .contains(data);
        byte[] wrapped = HEX.parseHex("000102030405060708090a0b14167281b9c729267bff011eace591318deb2e86"
                + "3717c2be6702a87e070a5c5818450dbfb7454ba8d439ac88a070885b");
        assertThat(engine.commit(engine.unwrap(known, CONTEXT, wrapped).orElseThrow(), CONTEXT))
                .isEqualTo(commitment);
        ByteBuffer chunk =
                ByteBuffer.wrap(HEX.parseHex("000102030405060708090a0bdd38ecb0d533423d751dcaed17c9d1dd073a42"));
        ByteBuffer clear = ByteBuffer.allocate(data.length);
        assertThat(engine.openChunks(known, 0x0102030405060708L, chunk, clear)).isTrue();
        assertThat(clear.array()).isEqualTo(data);
    }

    @Test
    void drawsFreshKeysAndNonces() {
        PublicKeys recipient = engine.publicKeys(key);
        assertThat(engine.publicKeys(engine.generate())).isNotEqualTo(recipient);
        assertThat(engine.wrap(key, CONTEXT, key)).isNotEqualTo(engine.wrap(key, CONTEXT, key));
        assertThat(engine.encrypt(key, CONTEXT, new byte[1])).isNotEqualTo(engine.encrypt(key, CONTEXT, new byte[1]));
        assertThat(engine.seal(recipient, CONTEXT, key)).isNotEqualTo(engine.seal(recipient, CONTEXT, key));

        List<ByteBuffer> nonces = new ArrayList<>();
        for (int batch = 0; batch < 2; batch++) {
            ByteBuffer sealed = ByteBuffer.allocate(2 * (CHUNK_BYTES + OVERHEAD_BYTES));
            engine.sealChunks(key, 0, ByteBuffer.allocate(2 * CHUNK_BYTES), sealed);
            nonces.add(sealed.slice(0, 12));
            nonces.add(sealed.slice(CHUNK_BYTES + OVERHEAD_BYTES, 12));
        }
        assertThat(nonces).doesNotHaveDuplicates();
    }

    @Test
    void givesNoWayToAKeysBytes() {
        assertThat(engine.decrypt(key, CONTEXT, engine.wrap(key, CONTEXT, key))).isEmpty();
        assertThat(engine.unwrap(key, CONTEXT, engine.encrypt(key, CONTEXT, new byte[Key.BYTES])))
                .isEmpty();
        assertThat(engine.publicKeys(engine.importKey(engine.commit(key, CONTEXT))))
                .isNotEqualTo(engine.publicKeys(engine.derive(key, CONTEXT)));
    }

    @Test
    void refusesArgumentsOfTheWrongSize() {
        assertThatIllegalArgumentException().isThrownBy(() -> engine.importKey(new byte[Key.BYTES - 1]));
        assertThatIllegalArgumentException().isThrownBy(() -> engine.importKey(new byte[Key.BYTES + 1]));
        assertThatIllegalArgumentException().isThrownBy(() -> engine.encrypt(key, CONTEXT, new byte[1025]));
    }

    @Test
    void refusesAnOutputThatLacksRoomBeforeMovingABuffer() {
        ByteBuffer clear = ByteBuffer.allocate(CHUNK_BYTES + 1);
        ByteBuffer sealed = ByteBuffer.allocate(clear.capacity() + 2 * OVERHEAD_BYTES);

        sealed.limit(sealed.capacity() - 1);
        assertThatIllegalArgumentException().isThrownBy(() -> engine.sealChunks(key, 0, clear, sealed));
        assertThat(List.of(clear.position(), sealed.position())).containsOnly(0);

        engine.sealChunks(key, 0, clear, sealed.clear());
        sealed.flip();
        clear.clear().limit(CHUNK_BYTES);
        assertThatIllegalArgumentException().isThrownBy(() -> engine.openChunks(key, 0, sealed, clear));
        assertThat(List.of(clear.position(), sealed.position())).containsOnly(0);
    }

    @Test
    void refusesAClosedKeyAndKeepsTheOthers() {
        Key derived = engine.derive(key, CONTEXT);
        byte[] commitment = engine.commit(derived, CONTEXT);

        key.close();
        key.close();

        assertEveryUseIsRefused(key, derived);
        assertThat(engine.commit(derived, CONTEXT)).isEqualTo(commitment);
    }

    @Test
    void refusesAForeignKey() {
        try (Engine other = TestEngines.open(kind)) {
            assertEveryUseIsRefused(other.generate(), key);
        }
    }

    @Test
    void refusesEverythingOnceClosed() {
        engine.close();
        key.close();

        assertEveryUseIsRefused(key, key);
        assertThatIllegalStateException().isThrownBy(engine::generate);
        assertThatIllegalStateException().isThrownBy(() -> engine.importKey(new byte[Key.BYTES]));
    }

    @Test
    void servesManyThreadsAtOnce() throws Exception {
        PublicKeys recipient = engine.publicKeys(key);
        List<Callable<Boolean>> tasks = new ArrayList<>();
        for (int seed = 0; seed < 200; seed++) {
            byte[] data = new RandomInput(seed).bytes(CHUNK_BYTES + seed);
            tasks.add(() -> {
                try (Key fresh = engine.generate();
                        Key copy = engine.unseal(key, CONTEXT, engine.seal(recipient, CONTEXT, fresh))
                                .orElseThrow()) {
                    ByteBuffer sealed = ByteBuffer.allocate(2 * data.length);
                    ByteBuffer clear = ByteBuffer.allocate(data.length);
                    engine.sealChunks(fresh, 0, ByteBuffer.wrap(data), sealed);
                    return engine.openChunks(copy, 0, sealed.flip(), clear) && Arrays.equals(clear.array(), data);
                }
            });
        }
        try (ExecutorService threads = Executors.newFixedThreadPool(32)) {
            for (Future<Boolean> roundTrip : threads.invokeAll(tasks)) {
                assertThat(roundTrip.get()).isTrue();
            }
        }
    }

    /** The caller's bug must show even where the stored input is bad too, so the inputs here are. */
    private void assertEveryUseIsRefused(Key bad, Key good) {
        byte[] none = {};
        byte[] basePoint = new byte[PublicKeys.BYTES];
        basePoint[0] = 9;
        List<Consumer<Key>> uses = List.of(
                k -> engine.derive(k, CONTEXT),
                k -> engine.commit(k, CONTEXT),
                engine::publicKeys,
                k -> engine.sign(k, none),
                k -> engine.wrap(k, CONTEXT, good),
                k -> engine.wrap(good, CONTEXT, k),
                k -> engine.unwrap(k, CONTEXT, none),
                k -> engine.encrypt(k, CONTEXT, none),
                k -> engine.decrypt(k, CONTEXT, none),
                k -> engine.seal(new PublicKeys(basePoint), CONTEXT, k),
                k -> engine.unseal(k, CONTEXT, none),
                k -> Schemes.of(engine).openBroadcast(k, CONTEXT, none, new Broadcast(none, none, none)),
                k -> engine.sealChunks(k, 0, ByteBuffer.allocate(0), ByteBuffer.allocate(OVERHEAD_BYTES)),
                k -> engine.openChunks(k, 0, ByteBuffer.allocate(OVERHEAD_BYTES), ByteBuffer.allocate(0)));
        assertThat(uses).allSatisfy(use -> assertThatIllegalStateException().isThrownBy(() -> use.accept(bad)));
    }
}
