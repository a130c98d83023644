package org.cloister.crypto.internal.jvm;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.bouncycastle.util.Arrays.concatenate;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.TestEngines;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** With a point of low order X25519 agrees on zero, whatever the private key. Every engine refuses that. */
class LowOrderPointsTest {
    private static final Context CONTEXT = Context.of("test");
    private static final byte[] NONE = {};
    private static final String KEM = "KEM\0\40";
    private static final String SUITE = "HPKE\0\40\0\1\0\2";

    /** The points of order 2, 4 and 8, then p − 1, p and p + 1; each also with the bit that X25519 ignores. */
    private static final List<byte[]> POINTS = Stream.of(
                    "00".repeat(32),
                    "01" + "00".repeat(31),
                    "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800",
                    "5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157",
                    "ec" + "ff".repeat(30) + "7f",
                    "ed" + "ff".repeat(30) + "7f",
                    "ee" + "ff".repeat(30) + "7f")
            .map(HexFormat.of()::parseHex)
            .flatMap(point -> Stream.of(point, withTopBit(point)))
            .toList();

    @ParameterizedTest
    @MethodSource(TestEngines.ALL)
    void sealsToNone(EngineKind kind) {
        try (Engine engine = TestEngines.open(kind)) {
            for (byte[] point : POINTS) {
                PublicKeys recipient = new PublicKeys(Arrays.copyOf(point, PublicKeys.BYTES));
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> engine.seal(recipient, CONTEXT, engine.generate()));
            }
        }
    }

    @ParameterizedTest
    @MethodSource(TestEngines.ALL)
    void unsealsFromNoneThoughTheTagIsRight(EngineKind kind) throws GeneralSecurityException {
        try (Engine engine = TestEngines.open(kind)) {
            Key key = engine.generate();
            byte[] recipient = engine.publicKeys(key).sealingKey();
            // Agreeing with the base point gives one's own public key.
            byte[] basePoint = Arrays.copyOf(new byte[] {9}, 32);
            assertThat(engine.unseal(key, CONTEXT, seal(basePoint, recipient, recipient)))
                    .isPresent();

            for (byte[] point : POINTS) {
                assertThat(engine.unseal(key, CONTEXT, seal(point, new byte[32], recipient)))
                        .isEmpty();
            }
        }
    }

    /** RFC 9180's sender, given the result of the agreement, which no library lets its caller choose. */
    private static byte[] seal(byte[] enc, byte[] agreed, byte[] recipient) throws GeneralSecurityException {
        byte[] shared =
                expand(KEM, extract(KEM, NONE, "eae_prk", agreed), "shared_secret", concatenate(enc, recipient), 32);
        byte[] schedule = concatenate(
                new byte[1],
                extract(SUITE, NONE, "psk_id_hash", NONE),
                extract(SUITE, NONE, "info_hash", CONTEXT.bytes()));
        byte[] secret = extract(SUITE, shared, "secret", NONE);
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                Cipher.ENCRYPT_MODE,
                new SecretKeySpec(expand(SUITE, secret, "key", schedule, 32), "AES"),
                new GCMParameterSpec(128, expand(SUITE, secret, "base_nonce", schedule, 12)));
        return concatenate(enc, cipher.doFinal(new byte[Key.BYTES]));
    }

    private static byte[] extract(String suite, byte[] salt, String label, byte[] input) {
        return Hkdf.extract(salt, labelled(suite, label, input));
    }

    private static byte[] expand(String suite, byte[] key, String label, byte[] info, int length) {
        return Hkdf.expand(key, concatenate(new byte[] {0, (byte) length}, labelled(suite, label, info)), length);
    }

    private static byte[] labelled(String suite, String label, byte[] value) {
        return concatenate(("HPKE-v1" + suite + label).getBytes(US_ASCII), value);
    }

    private static byte[] withTopBit(byte[] point) {
        byte[] changed = point.clone();
        changed[31] |= (byte) 0x80;
        return changed;
    }
}
