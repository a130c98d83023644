package org.cloister.crypto.internal.jvm;

import java.util.Optional;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.hpke.HPKE;
import org.bouncycastle.crypto.hpke.HPKEContext;
import org.bouncycastle.crypto.hpke.HPKEContextWithEncapsulation;
import org.bouncycastle.crypto.params.X25519PrivateKeyParameters;
import org.bouncycastle.crypto.params.X25519PublicKeyParameters;
import org.bouncycastle.util.Arrays;

/** Single-shot HPKE (RFC 9180) in base mode: DHKEM(X25519, HKDF-SHA-256), HKDF-SHA-256, AES-256-GCM. */
final class Hpke {
    private static final int ENC_BYTES = X25519PublicKeyParameters.KEY_SIZE;
    static final int OVERHEAD_BYTES = ENC_BYTES + AesGcm.TAG_BYTES;

    private Hpke() {}

    static byte[] publicKey(byte[] privateKey) {
        return new X25519PrivateKeyParameters(privateKey).generatePublicKey().getEncoded();
    }

    /**
     * @return the encapsulated key, the ciphertext and the tag
     * @throws IllegalArgumentException if the recipient's key is of low order
     */
    static byte[] seal(byte[] recipient, byte[] info, byte[] associated, byte[] message) {
        try {
            HPKEContextWithEncapsulation sender = suite().setupBaseS(new X25519PublicKeyParameters(recipient), info);
            return Arrays.concatenate(sender.getEncapsulation(), sender.seal(associated, message));
        } catch (IllegalStateException allZeroAgreement) {
            throw new IllegalArgumentException("the recipient's key is of low order", allZeroAgreement);
        } catch (InvalidCipherTextException e) {
            throw new AssertionError("sealing checks no tag", e);
        }
    }

    /** Opens what {@link #seal} made. The caller sees that it has at least {@value #OVERHEAD_BYTES} bytes. */
    static Optional<byte[]> open(byte[] privateKey, byte[] info, byte[] associated, byte[] sealed) {
        X25519PrivateKeyParameters key = new X25519PrivateKeyParameters(privateKey);
        AsymmetricCipherKeyPair pair = new AsymmetricCipherKeyPair(key.generatePublicKey(), key);
        try {
            HPKEContext receiver = suite().setupBaseR(Arrays.copyOf(sealed, ENC_BYTES), pair, info);
            return Optional.of(receiver.open(associated, sealed, ENC_BYTES, sealed.length - ENC_BYTES));
        } catch (IllegalStateException | InvalidCipherTextException lowOrderOrWrongTag) {
            return Optional.empty();
        }
    }

    /** A new one for each call, since it is not safe to share between threads. */
    private static HPKE suite() {
        return new HPKE(HPKE.mode_base, HPKE.kem_X25519_SHA256, HPKE.kdf_HKDF_SHA256, HPKE.aead_AES_GCM256);
    }
}
