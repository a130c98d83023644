package org.cloister.crypto.internal.jvm;

import static org.cloister.crypto.Engine.WRAPPED_BYTES;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Optional;
import org.bouncycastle.crypto.bls.Fp12Element;
import org.bouncycastle.util.Arrays;
import org.cloister.crypto.Context;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Id;

/** {@link Fabeo} under the Fujisaki-Okamoto transform, for one epoch, one set of terms and one context. */
final class Abe {
    private final Half terms;
    private final Fp12Element publicKey;
    private final byte[] binding;
    private final SecureRandom random;

    /** @throws InvalidInputException if the epoch's public key is not valid */
    Abe(AttributeEpoch epoch, Terms terms, Context context, SecureRandom random) throws InvalidInputException {
        byte[] encoded = terms.bytes();
        this.terms = Half.of(encoded);
        this.publicKey = Bls.decodeGt(epoch.publicKey(), this.terms instanceof Half.OfPolicy ? 0 : Bls.GT_BYTES);
        this.binding = Id.hash(Context.of(
                        "abe-binding", epoch.team(), epoch.id(), epoch.publicKey(), encoded, context.bytes()))
                .bytes();
        this.random = random;
    }

    byte[] seal(byte[] key) {
        try (Secret seed = new Secret(new byte[Key.BYTES])) {
            random.nextBytes(seed.bytes());
            return Arrays.concatenate(encapsulate(seed), cipher(seed).box(key));
        }
    }

    byte[] unseal(byte[] userKey, byte[] sealed) throws InvalidInputException {
        int points = Fabeo.ciphertextSize(terms);
        int capsule = points + Key.BYTES;
        InvalidInputException.unless(sealed.length == capsule + WRAPPED_BYTES && userKey.length >= Integer.BYTES);
        ByteBuffer key = ByteBuffer.wrap(userKey);
        int termsLength = key.getInt();
        InvalidInputException.unless(termsLength >= 0 && termsLength <= key.remaining());
        byte[] keyTerms = new byte[termsLength];
        key.get(keyTerms);

        Fp12Element shared = Fabeo.decrypt(Half.of(keyTerms), key.slice(), terms, ByteBuffer.wrap(sealed));
        try (Secret seed = new Secret(mask(Arrays.copyOfRange(sealed, points, capsule), shared));
                Secret expected = new Secret(encapsulate(seed))) {
            InvalidInputException.unless(MessageDigest.isEqual(expected.bytes(), Arrays.copyOf(sealed, capsule)));
            Optional<byte[]> opened = cipher(seed).unbox(Arrays.copyOfRange(sealed, capsule, sealed.length));
            return opened.orElseThrow(InvalidInputException::new);
        }
    }

    /** The points and the masked seed, which the seed and the binding decide wholly. */
    private byte[] encapsulate(Secret seed) {
        try (Coins coins = new Coins(
                Hkdf.kdf(seed, "derive", Context.of("abe-coins", binding).bytes(), Key.BYTES))) {
            BigInteger s = coins.next();
            ByteBuffer capsule = ByteBuffer.allocate(Fabeo.ciphertextSize(terms) + Key.BYTES);
            Fabeo.encrypt(capsule, terms, s, coins);
            return capsule.put(mask(seed.bytes().clone(), publicKey.modPow(s))).array();
        }
    }

    /** Hides a seed, or recovers it, in place. */
    private byte[] mask(byte[] seed, Fp12Element shared) {
        try (Secret encoded = new Secret(Bls.encode(shared));
                Secret pad =
                        new Secret(Hkdf.extract(Context.of("abe-pad", binding).bytes(), encoded.bytes()))) {
            for (int i = 0; i < seed.length; i++) {
                seed[i] ^= pad.bytes()[i];
            }
            return seed;
        }
    }

    private AesGcm cipher(Secret seed) {
        try (Secret aesKey =
                Hkdf.kdf(seed, "wrap", Context.of("abe-key", binding).bytes(), Key.BYTES)) {
            return new AesGcm(aesKey.bytes(), random);
        }
    }
}
