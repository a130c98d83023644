package org.cloister.crypto.internal.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bouncycastle.crypto.bls.BLS12_381Serialization.compressG1;
import static org.bouncycastle.crypto.bls.BLS12_381Serialization.compressG2;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bouncycastle.crypto.bls.BLS12_381G2;
import org.bouncycastle.crypto.hash2curve.HashToCurveProfile;
import org.bouncycastle.crypto.hash2curve.HashToEllipticCurve;
import org.bouncycastle.math.ec.ECPoint;
import org.cloister.crypto.internal.policy.Encoding;

/**
 * Both of FABEO's schemes are made of the same two halves, one in the key and the other in the ciphertext. Where the
 * attributes meet the policy, the halves pair to e(B, g2)^(xu).
 */
sealed interface Half {
    static Half of(byte[] terms) throws InvalidInputException {
        return Encoding.readPolicy(terms)
                .<Half>map(policy -> new OfPolicy(new Sharing(policy)))
                .or(() -> Encoding.readAttributes(terms).map(attributes -> new OfAttributes(Labels.held(attributes))))
                .orElseThrow(InvalidInputException::new);
    }

    static ECPoint hash(String label) {
        ECPoint point = HashToEllipticCurve.getInstance(
                        HashToCurveProfile.BLS12_381_G1_XMD_SHA_256_SSWU_RO,
                        "CLOISTER-V01-ABE-with-BLS12381G1_XMD:SHA-256_SSWU_RO_")
                .hashToCurve(label.getBytes(UTF_8));
        return Bls.CURVE.importPoint(point);
    }

    /** In bytes. */
    int size();

    /** For x and a base B: g2^t(j) for each use j, then B^λ(i) · H(label i)^t(use i) for each row i. */
    record OfPolicy(Sharing sharing) implements Half {
        @Override
        public int size() {
            return offsetOfRow(sharing.rows().size());
        }

        int offsetOfRow(int index) {
            return sharing.uses() * Bls.G2_BYTES + index * Bls.G1_BYTES;
        }

        /** Rows with one label must not share a t: their quotient would be free of it, and give away their shares. */
        void write(ByteBuffer out, ECPoint base, BigInteger x, Coins coins) {
            List<BigInteger> t = new ArrayList<>();
            while (t.size() < sharing.uses()) {
                t.add(coins.next());
                out.put(compressG2(BLS12_381G2.getGenerator().multiply(t.getLast())));
            }
            List<BigInteger> shares = sharing.share(x, coins);
            Map<BigInteger, ECPoint> powers = new HashMap<>();
            for (Sharing.Row row : sharing.rows()) {
                ECPoint share = powers.computeIfAbsent(shares.get(row.index()), base::multiply);
                out.put(compressG1(share.add(hash(row.label()).multiply(t.get(row.use())))));
            }
        }
    }

    /** For u: g2^u, then H(label)^u for each label. */
    record OfAttributes(List<String> labels) implements Half {
        @Override
        public int size() {
            return offsetOfLabel(labels.size());
        }

        static int offsetOfLabel(int index) {
            return Bls.G2_BYTES + index * Bls.G1_BYTES;
        }

        void write(ByteBuffer out, BigInteger u) {
            out.put(compressG2(BLS12_381G2.getGenerator().multiply(u)));
            labels.forEach(label -> out.put(compressG1(hash(label).multiply(u))));
        }
    }
}
