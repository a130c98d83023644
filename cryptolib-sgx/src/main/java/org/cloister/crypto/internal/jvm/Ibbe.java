package org.cloister.crypto.internal.jvm;

import static org.bouncycastle.crypto.bls.BLS12_381G1.ORDER;
import static org.cloister.crypto.internal.scheme.Broadcast.HEADER_BYTES;
import static org.cloister.crypto.internal.scheme.Broadcast.MAX_MEMBERS;
import static org.cloister.crypto.internal.scheme.Broadcast.POWER_BYTES;
import static org.cloister.crypto.internal.scheme.Broadcast.SCALAR_BYTES;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import org.bouncycastle.crypto.bls.BLS12_381G2Point;
import org.bouncycastle.crypto.bls.BLS12_381Pairing;
import org.bouncycastle.crypto.bls.Fp12Element;
import org.bouncycastle.math.ec.ECPoint;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.scheme.Broadcast;

/**
 * A member's side of Delerablée's broadcast encryption. BouncyCastle's arithmetic is not constant-time. Its curve
 * classes are slow to load, and only this class leads to them.
 */
final class Ibbe {
    static final int USER_KEY_BYTES = Bls.G2_BYTES;
    private static final int IDENTITY_BITS = 254;

    private Ibbe() {}

    /** Returns bk, or nothing if the input is malformed or a point is invalid */
    static Optional<byte[]> decrypt(byte[] userKey, Broadcast broadcast) {
        try (Secret shared = new Secret(Bls.encode(pair(userKey, broadcast)))) {
            return Optional.of(Hkdf.extract(Context.of("broadcast-key").bytes(), shared.bytes()));
        } catch (InvalidInputException e) {
            return Optional.empty();
        }
    }

    /** With P(x) = ∏(x + H(j)) over the others, e(h, g)^k = (e(h^((P(γ) − P(0))/γ), C1) · e(C2, user key))^(1/P(0)). */
    private static Fp12Element pair(byte[] userKey, Broadcast broadcast) throws InvalidInputException {
        int others = broadcast.others().length / SCALAR_BYTES;
        InvalidInputException.unless(others < MAX_MEMBERS
                && broadcast.others().length == others * SCALAR_BYTES
                && broadcast.powers().length == others * POWER_BYTES
                && broadcast.header().length == HEADER_BYTES);
        BLS12_381G2Point key = Bls.decodeG2(userKey);
        BLS12_381G2Point c1 = Bls.decodeG2(Arrays.copyOf(broadcast.header(), Bls.G2_BYTES));
        ECPoint c2 = Bls.decodeG1(Arrays.copyOfRange(broadcast.header(), Bls.G2_BYTES, HEADER_BYTES));

        BigInteger[] identities = new BigInteger[others];
        ECPoint[] powers = new ECPoint[others];
        for (int i = 0; i < others; i++) {
            identities[i] = new BigInteger(1, broadcast.others(), i * SCALAR_BYTES, SCALAR_BYTES);
            InvalidInputException.unless(identities[i].signum() > 0 && identities[i].bitLength() <= IDENTITY_BITS);
            powers[i] = Bls.decodeCurvePoint(broadcast.powers(), i * POWER_BYTES);
        }
        BigInteger[] p = Polynomials.expand(identities, ORDER);
        ECPoint sum = Bls.requireInG1(Pippenger.sum(Bls.CURVE, powers, Arrays.copyOfRange(p, 1, p.length)));

        // Raising is cheapest in G1. The 3 is there because the format's pairing is the cube of BouncyCastle's.
        BigInteger exponent =
                p[0].modInverse(ORDER).multiply(BigInteger.valueOf(3)).mod(ORDER);
        return BLS12_381Pairing.multiPair(
                new ECPoint[] {sum.multiply(exponent), c2.multiply(exponent)}, new BLS12_381G2Point[] {c1, key});
    }
}
