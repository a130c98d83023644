package org.cloister.crypto.internal.jvm;

import static org.bouncycastle.crypto.bls.BLS12_381Serialization.compressG1;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Random;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.bouncycastle.crypto.bls.BLS12_381G2;
import org.bouncycastle.crypto.bls.BLS12_381Pairing;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.Arrays;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.model.Terms;

/** The authority's side of one attribute epoch, which the product has only in the enclave. */
public final class TestIssuer {
    private static final ECPoint G1 = BLS12_381G1.getGenerator(Bls.CURVE);
    private static final Context DELIVERY = Context.of("test-attribute-key");

    private final BigInteger ciphertextPolicy;
    private final BigInteger keyPolicy;
    private final AttributeEpoch epoch;
    private final Random random = new Random(1);

    /** Every byte of the master key is {@code master}, of the team's id one more, and of the epoch's id two more. */
    public TestIssuer(int master) {
        ciphertextPolicy = alpha(filled(master), "abe-ciphertext-policy");
        keyPolicy = alpha(filled(master), "abe-key-policy");
        epoch = new AttributeEpoch(
                filled(master + 1),
                filled(master + 2),
                Arrays.concatenate(publicKey(ciphertextPolicy), publicKey(keyPolicy)));
    }

    public AttributeEpoch epoch() {
        return epoch;
    }

    /** A user's key, in the clear. */
    public byte[] issue(Terms terms) {
        byte[] seed = new byte[Key.BYTES];
        random.nextBytes(seed);
        return issue(terms, seed);
    }

    /** Seals a user's key to a new device key, which closes with its engine. */
    public static AttributeKey deliver(Engine engine, byte[] userKey) {
        Key device = engine.generate();
        byte[] sealed = Hpke.seal(engine.publicKeys(device).sealingKey(), DELIVERY.bytes(), new byte[0], userKey);
        return new AttributeKey(device, DELIVERY, sealed);
    }

    byte[] issue(Terms terms, byte[] seed) {
        byte[] encoded = terms.bytes();
        Half half = half(encoded);
        ByteBuffer key = ByteBuffer.allocate(Integer.BYTES + encoded.length + Bls.G1_BYTES + half.size());
        key.putInt(encoded.length).put(encoded);
        try (Coins coins = new Coins(new Secret(seed))) {
            switch (half) {
                case Half.OfPolicy policy -> policy.write(key, G1, keyPolicy, coins);
                case Half.OfAttributes attributes -> {
                    BigInteger r = coins.next();
                    key.put(compressG1(G1.multiply(ciphertextPolicy).add(Fabeo.CIPHERTEXT_POLICY_BASE.multiply(r))));
                    attributes.write(key, r);
                }
            }
        }
        return Arrays.copyOf(key.array(), key.position());
    }

    static byte[] filled(int value) {
        byte[] bytes = new byte[Key.BYTES];
        Arrays.fill(bytes, (byte) value);
        return bytes;
    }

    private static Half half(byte[] terms) {
        try {
            return Half.of(terms);
        } catch (InvalidInputException e) {
            throw new AssertionError(e);
        }
    }

    private static BigInteger alpha(byte[] master, String scheme) {
        try (Coins coins = new Coins(
                Hkdf.kdf(new Secret(master), "derive", Context.of(scheme).bytes(), Key.BYTES))) {
            return coins.next();
        }
    }

    private static byte[] publicKey(BigInteger alpha) {
        ECPoint forTheCube = G1.multiply(alpha.multiply(BigInteger.valueOf(3)).mod(BLS12_381G1.ORDER));
        return Bls.encode(BLS12_381Pairing.pair(forTheCube, BLS12_381G2.getGenerator()));
    }
}
