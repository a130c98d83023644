package org.cloister.crypto.internal.jvm;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.bouncycastle.crypto.params.X25519PrivateKeyParameters;
import org.bouncycastle.crypto.params.X25519PublicKeyParameters;
import org.junit.jupiter.api.Test;

/** The jvm engine's primitives against their standards. */
class PublishedVectorsTest {
    @Test
    void hkdfOfRfc5869Case1() {
        byte[] key = Hkdf.extract(hex("000102030405060708090a0b0c"), hex("0b".repeat(22)));

        assertThat(key).isEqualTo(hex("077709362c2e32df0ddc3f0dc47bba6390b6c73bb50f9c3122ec844ad7c2b3e5"));
        assertThat(Hkdf.expand(key, hex("f0f1f2f3f4f5f6f7f8f9"), 42))
                .isEqualTo(hex("3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf34007208d5b887185865"));
    }

    @Test
    void hkdfOfRfc5869Case3() {
        assertThat(Hkdf.expand(Hkdf.extract(hex(""), hex("0b".repeat(22))), hex(""), 42))
                .isEqualTo(hex("8da4e775a563c18f715f802a063c5a31b8a11f5c5ee1879ec3454e5f3c738d2d9d201395faa4b61a96c8"));
    }

    @Test
    void x25519OfRfc7748Section6() {
        byte[] a = hex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a");
        byte[] b = hex("5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb");
        byte[] shared = new byte[32];
        new X25519PrivateKeyParameters(a).generateSecret(new X25519PublicKeyParameters(Hpke.publicKey(b)), shared, 0);

        assertThat(Hpke.publicKey(a))
                .isEqualTo(hex("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"));
        assertThat(Hpke.publicKey(b))
                .isEqualTo(hex("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"));
        assertThat(shared).isEqualTo(hex("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"));
    }

    @Test
    void ed25519OfRfc8032Test1() {
        byte[] seed = hex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60");

        assertThat(Signatures.publicKey(seed))
                .isEqualTo(hex("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"));
        assertThat(Signatures.sign(seed, hex("")))
                .isEqualTo(hex("e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
                        + "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b"));
    }

    @Test
    void ed25519OfRfc8032Test2() {
        assertThat(Signatures.sign(hex("4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb"), hex("72")))
                .isEqualTo(hex("92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
                        + "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00"));
    }

    /** From the RFC's test-vectors.json: mode 0, KEM 0x20, KDF 1, AEAD 2, the first encryption. */
    @Test
    void hpkeOfRfc9180() {
        byte[] privateKey = hex("497b4502664cfea5d5af0b39934dac72242a74f8480451e1aee7d6a53320333d");
        byte[] publicKey = hex("430f4b9859665145a6b1ba274024487bd66f03a2dd577d7753c68d7d7d00c00c");
        byte[] info = "Ode on a Grecian Urn".getBytes(US_ASCII);
        byte[] associated = "Count-0".getBytes(US_ASCII);
        byte[] message = "Beauty is truth, truth beauty".getBytes(US_ASCII);
        byte[] sealed = hex("6c93e09869df3402d7bf231bf540fadd35cd56be14f97178f0954db94b7fc256"
                + "e5d84cd531cfb583096e7cfa9641bd3079cf3a91cda813c52deb5f512be9931980a41de125a925cdad859d5b7a");

        assertThat(Hpke.publicKey(privateKey)).isEqualTo(publicKey);
        assertThat(Hpke.open(privateKey, info, associated, sealed)).contains(message);
        assertThat(Hpke.open(privateKey, info, associated, Hpke.seal(publicKey, info, associated, message)))
                .contains(message);
    }

    /** From McGrew and Viega's specification of GCM. */
    @Test
    void aesGcmOfTestCase16() {
        byte[] associated = hex("feedfacedeadbeeffeedfacedeadbeefabaddad2");
        byte[] message = hex("d9313225f88406e5a55909c5aff5269a86a7a9531534f7da2e4c303d8a318a72"
                + "1c3c0c95956809532fcf0e2449a6b525b16aedf5aa0de657ba637b39");
        byte[] box = hex("cafebabefacedbaddecaf888"
                + "522dc1f099567d07f47f37a32a84427d643a8cdcbfe5c0c97598a2bd2555d1aa"
                + "8cb08e48590dbb3da7b08b1056828838c5f61e6393ba7a0abcc9f662"
                + "76fc6ece0f4e1768cddf8853bb2d551b");
        AesGcm cipher = new AesGcm(hex("feffe9928665731c6d6a8f9467308308".repeat(2)), new SecureRandom() {
            @Override
            public void nextBytes(byte[] nonce) {
                System.arraycopy(box, 0, nonce, 0, nonce.length);
            }
        });
        ByteBuffer sealed = ByteBuffer.allocate(box.length);
        ByteBuffer opened = ByteBuffer.allocate(message.length);

        cipher.seal(associated, ByteBuffer.wrap(message), sealed);

        assertThat(sealed.array()).isEqualTo(box);
        assertThat(cipher.open(associated, ByteBuffer.wrap(box), opened)).isTrue();
        assertThat(opened.array()).isEqualTo(message);
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
