package org.cloister.crypto.internal.jvm;

import static org.bouncycastle.crypto.bls.BLS12_381G1.ORDER;
import static org.bouncycastle.crypto.bls.BLS12_381Serialization.compressG1;
import static org.bouncycastle.crypto.bls.BLS12_381Serialization.compressG2;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.List;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.bouncycastle.crypto.bls.BLS12_381G2;
import org.bouncycastle.crypto.bls.BLS12_381G2Point;
import org.bouncycastle.crypto.bls.BLS12_381Pairing;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.util.Arrays;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.scheme.Broadcast;

/** The authority's side of broadcast encryption on BouncyCastle, from a known γ and s. */
final class Broadcaster {
    private static final ECPoint H = BLS12_381G1.getGenerator(Bls.CURVE);

    private final BigInteger gamma;
    private final BLS12_381G2Point g;
    private final ByteArrayOutputStream powers = new ByteArrayOutputStream();

    Broadcaster(BigInteger gamma, BigInteger s) {
        this.gamma = gamma;
        this.g = BLS12_381G2.getGenerator().multiply(s);
    }

    byte[] powers(int count) {
        for (int i = powers.size() / Broadcast.POWER_BYTES; i < count; i++) {
            BigInteger exponent = gamma.modPow(BigInteger.valueOf(i), ORDER);
            powers.writeBytes(uncompressed(new FixedPointCombMultiplier().multiply(H, exponent)));
        }
        return Arrays.copyOf(powers.toByteArray(), count * Broadcast.POWER_BYTES);
    }

    byte[] userKey(BigInteger member) {
        return compressG2(g.multiply(gamma.add(member).modInverse(ORDER)));
    }

    byte[] header(List<BigInteger> members, BigInteger k) {
        BigInteger product = k;
        for (BigInteger member : members) {
            product = product.multiply(gamma.add(member)).mod(ORDER);
        }
        return Arrays.concatenate(
                compressG2(g.multiply(gamma.multiply(k).negate().mod(ORDER))), compressG1(H.multiply(product)));
    }

    byte[] key(BigInteger k) {
        BigInteger cubed = k.multiply(BigInteger.valueOf(3));
        return Hkdf.extract(
                Context.of("broadcast-key").bytes(),
                Bls.encode(BLS12_381Pairing.pair(H, g).modPow(cubed)));
    }

    /** SEC 1's encoding without its leading tag is Zcash's. */
    static byte[] uncompressed(ECPoint point) {
        return Arrays.copyOfRange(point.getEncoded(false), 1, 1 + Broadcast.POWER_BYTES);
    }
}
