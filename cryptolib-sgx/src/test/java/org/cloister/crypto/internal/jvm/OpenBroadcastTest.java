package org.cloister.crypto.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bouncycastle.crypto.bls.BLS12_381Serialization.compressG1;
import static org.bouncycastle.crypto.bls.BLS12_381Serialization.compressG2;
import static org.bouncycastle.crypto.bls.BLS12_381Serialization.decompressG1;
import static org.bouncycastle.crypto.bls.BLS12_381Serialization.decompressG2;
import static org.cloister.crypto.internal.scheme.Broadcast.MAX_MEMBERS;
import static org.cloister.crypto.internal.scheme.Broadcast.POWER_BYTES;
import static org.cloister.crypto.internal.scheme.Broadcast.SCALAR_BYTES;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.bouncycastle.util.BigIntegers;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.RandomInput;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.scheme.Broadcast;
import org.cloister.crypto.internal.scheme.Schemes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Every engine opens what BouncyCastle encrypts, which on the native ones shows that blst agrees with it. */
@ParameterizedClass
@MethodSource(TestEngines.ALL)
class OpenBroadcastTest {
    private static final Context CONTEXT = Context.of("test");
    private static final Broadcaster TEAM = new Broadcaster(scalar(new RandomInput(2)), scalar(new RandomInput(3)));
    private static final int C2_OFFSET = 96;

    private final RandomInput random = new RandomInput(1);
    private final Engine engine;
    private final Key device;

    // The first member's input, which each test changes.
    private byte[] userKey;
    private byte[] header;
    private byte[] others;
    private byte[] powers;
    private PublicKeys sent;

    OpenBroadcastTest(EngineKind kind) {
        engine = TestEngines.open(kind);
        device = engine.generate();
        encryptTo(3);
    }

    @AfterEach
    void closeEngine() {
        engine.close();
    }

    @Test
    void opensFromOneMemberToTheMost() {
        for (int size : new int[] {1, 2, 3, 32, 33, 34, 65, 300, MAX_MEMBERS}) {
            encryptTo(size);
            assertThat(open()).as("%d members", size).contains(sent);
        }
    }

    @Test
    void givesAnOutsiderAnotherKey() {
        userKey = TEAM.userKey(scalar(random));
        assertThat(open().orElseThrow()).isNotEqualTo(sent);
    }

    @Test
    void refusesAUserKeyThatDoesNotUnseal() {
        Broadcast broadcast = new Broadcast(header, others, powers);
        byte[] sealed = sealedUserKey();

        assertThat(Schemes.of(engine).openBroadcast(engine.generate(), CONTEXT, sealed, broadcast))
                .isEmpty();
        assertThat(Schemes.of(engine).openBroadcast(device, random.context(), sealed, broadcast))
                .isEmpty();
        for (byte[] damaged : random.damage(sealed)) {
            assertThat(Schemes.of(engine).openBroadcast(device, CONTEXT, damaged, broadcast))
                    .isEmpty();
        }
    }

    @Test
    void neverHandsOutAUserKey() {
        assertThat(engine.unseal(device, CONTEXT, sealedUserKey())).isEmpty();
    }

    @Test
    void refusesEachWrongLength() {
        for (int change : new int[] {-32, -1, 1, 96}) {
            for (Runnable resize : List.<Runnable>of(
                    () -> userKey = Arrays.copyOf(userKey, userKey.length + change),
                    () -> header = Arrays.copyOf(header, header.length + change),
                    () -> others = Arrays.copyOf(others, others.length + change),
                    () -> powers = Arrays.copyOf(powers, powers.length + change))) {
                encryptTo(3);
                resize.run();
                assertThat(open()).isEmpty();
            }
        }
    }

    @Test
    void refusesTooManyMembers() {
        others = concatenate(people(MAX_MEMBERS));
        powers = TEAM.powers(MAX_MEMBERS);
        assertThat(open()).isEmpty();
    }

    @Test
    void refusesWhatNoIdentityHashesTo() {
        assertRefused(others, SCALAR_BYTES, new byte[SCALAR_BYTES]);
        assertRefused(others, SCALAR_BYTES, new byte[] {0x40});
        assertRefused(others, SCALAR_BYTES, BigIntegers.asUnsignedByteArray(BLS12_381G1.ORDER));
    }

    @Test
    void refusesInvalidPointsOfG2() {
        byte[] outsideTheGroup = compressG2(decompressG2(point(96, 0x80, 2)));
        byte[] identity = point(96, 0xc0, 0);
        byte[] offTheCurve = point(96, 0x80, 1);
        byte[] notFlaggedCompressed = point(96, 0, 2);
        byte[] unreduced = point(96, 0x9f, 0);
        for (byte[] bad : List.of(outsideTheGroup, identity, offTheCurve, notFlaggedCompressed, unreduced)) {
            assertRefused(userKey, 0, bad);
            assertRefused(header, 0, bad);
        }
    }

    @Test
    void refusesInvalidPointsOfG1() {
        byte[] outsideTheGroup = compressG1(decompressG1(point(48, 0x80, 4), Bls.CURVE));
        byte[] orderThree = point(48, 0x80, 0);
        byte[] identity = point(48, 0xc0, 0);
        byte[] offTheCurve = point(48, 0x80, 1);
        byte[] notFlaggedCompressed = point(48, 0, 4);
        byte[] unreduced = point(48, 0x9f, 0);
        for (byte[] bad :
                List.of(outsideTheGroup, orderThree, identity, offTheCurve, notFlaggedCompressed, unreduced)) {
            assertRefused(header, C2_OFFSET, bad);
        }
    }

    @Test
    void refusesInvalidPowers() {
        byte[] outsideTheGroup = Broadcaster.uncompressed(decompressG1(point(48, 0x80, 4), Bls.CURVE));
        byte[] orderThree = point(96, 0, 2);
        byte[] identity = point(96, 0x40, 0);
        byte[] offTheCurve = point(96, 1, 1);
        byte[] compressed = compressG1(BLS12_381G1.getGenerator(Bls.CURVE));
        for (byte[] bad : List.of(outsideTheGroup, orderThree, identity, offTheCurve, compressed)) {
            assertRefused(powers, 0, bad);
            assertRefused(powers, POWER_BYTES, bad);
        }
    }

    private void encryptTo(int size) {
        List<BigInteger> members = people(size);
        BigInteger k = scalar(random);
        userKey = TEAM.userKey(members.getFirst());
        header = TEAM.header(members, k);
        others = concatenate(members.subList(1, size));
        powers = TEAM.powers(size - 1);
        sent = engine.publicKeys(engine.importKey(TEAM.key(k)));
    }

    private byte[] sealedUserKey() {
        return Hpke.seal(engine.publicKeys(device).sealingKey(), CONTEXT.bytes(), new byte[0], userKey);
    }

    private Optional<PublicKeys> open() {
        return Schemes.of(engine)
                .openBroadcast(device, CONTEXT, sealedUserKey(), new Broadcast(header, others, powers))
                .map(engine::publicKeys);
    }

    /** Writes over part of an input, and shows that nothing else was wrong by putting it back. */
    private void assertRefused(byte[] input, int offset, byte[] bad) {
        byte[] intact = input.clone();
        System.arraycopy(bad, 0, input, offset, bad.length);
        assertThat(open()).isEmpty();
        System.arraycopy(intact, 0, input, 0, intact.length);
        assertThat(open()).contains(sent);
    }

    private List<BigInteger> people(int count) {
        return Stream.generate(() -> scalar(random)).limit(count).toList();
    }

    private static BigInteger scalar(RandomInput random) {
        return new BigInteger(1, random.bytes(SCALAR_BYTES)).shiftRight(2);
    }

    private static byte[] concatenate(List<BigInteger> scalars) {
        ByteBuffer bytes = ByteBuffer.allocate(scalars.size() * SCALAR_BYTES);
        scalars.forEach(scalar -> bytes.put(BigIntegers.asUnsignedByteArray(SCALAR_BYTES, scalar)));
        return bytes.array();
    }

    private static byte[] point(int length, int first, int last) {
        byte[] bytes = new byte[length];
        bytes[0] = (byte) first;
        bytes[length - 1] = (byte) last;
        return bytes;
    }
}
