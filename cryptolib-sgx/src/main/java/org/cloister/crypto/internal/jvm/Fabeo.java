package org.cloister.crypto.internal.jvm;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.bouncycastle.crypto.bls.BLS12_381G2;
import org.bouncycastle.crypto.bls.BLS12_381G2Point;
import org.bouncycastle.crypto.bls.BLS12_381Pairing;
import org.bouncycastle.crypto.bls.BLS12_381Serialization;
import org.bouncycastle.crypto.bls.Fp12Element;
import org.bouncycastle.math.ec.ECPoint;
import org.cloister.crypto.internal.jvm.Half.OfAttributes;
import org.cloister.crypto.internal.jvm.Half.OfPolicy;

/**
 * A member's side of FABEO (Riepel and Wee, CCS 2022), in both schemes. This withstands chosen plaintexts only, so use
 * it through {@link Abe}. BouncyCastle's arithmetic is not constant-time.
 */
final class Fabeo {
    /** No label is empty. */
    static final ECPoint CIPHERTEXT_POLICY_BASE = Half.hash("");

    private record Pair(ECPoint p, BLS12_381G2Point q) {}

    private Fabeo() {}

    static int ciphertextSize(Half terms) {
        return (terms instanceof OfPolicy ? Bls.G2_BYTES : 0) + terms.size();
    }

    /** Writes the points of a ciphertext that hides e(g1, g2)^(αs). */
    static void encrypt(ByteBuffer out, Half terms, BigInteger s, Coins coins) {
        switch (terms) {
            case OfPolicy policy -> {
                out.put(BLS12_381Serialization.compressG2(
                        BLS12_381G2.getGenerator().multiply(s)));
                policy.write(out, CIPHERTEXT_POLICY_BASE, s, coins);
            }
            case OfAttributes attributes -> attributes.write(out, s);
        }
    }

    /** e(g1, g2)^(αs), from a ciphertext of the right size. Each buffer holds its points from index 0. */
    static Fp12Element decrypt(Half keyTerms, ByteBuffer key, Half terms, ByteBuffer ciphertext)
            throws InvalidInputException {
        if (keyTerms instanceof OfPolicy policy && terms instanceof OfAttributes attributes) {
            InvalidInputException.unless(key.limit() == policy.size());
            return product(join(policy, key, attributes, ciphertext));
        }
        if (keyTerms instanceof OfAttributes attributes && terms instanceof OfPolicy policy) {
            InvalidInputException.unless(key.limit() == Bls.G1_BYTES + attributes.size());
            ByteBuffer policyHalf = ciphertext.slice(Bls.G2_BYTES, policy.size());
            // e(g1^α · B^r, g2^s) / e(B, g2)^(sr)
            List<Pair> pairs = join(policy, policyHalf, attributes, key.slice(Bls.G1_BYTES, attributes.size()));
            pairs.replaceAll(pair -> new Pair(pair.p.negate(), pair.q));
            pairs.add(new Pair(Bls.requireInG1(curvePoint(key, 0)), g2(ciphertext, 0)));
            return product(pairs);
        }
        throw new InvalidInputException();
    }

    /** The pairs whose product is e(B, g2)^(xu). */
    private static List<Pair> join(
            OfPolicy policy, ByteBuffer policyHalf, OfAttributes attributes, ByteBuffer attributesHalf)
            throws InvalidInputException {
        List<Sharing.Pick> picks = policy.sharing().solve(attributes.labels());
        InvalidInputException.unless(!picks.isEmpty());
        ECPoint rows = Bls.CURVE.getInfinity();
        Map<Integer, ECPoint> labelsByUse = new TreeMap<>();
        for (Sharing.Pick pick : picks) {
            Sharing.Row row = pick.row();
            int label = OfAttributes.offsetOfLabel(attributes.labels().indexOf(row.label()));
            rows = rows.add(
                    curvePoint(policyHalf, policy.offsetOfRow(row.index())).multiply(pick.weight()));
            labelsByUse.merge(row.use(), curvePoint(attributesHalf, label).multiply(pick.weight()), ECPoint::add);
        }

        List<Pair> pairs = new ArrayList<>();
        pairs.add(new Pair(Bls.requireInG1(rows), g2(attributesHalf, 0)));
        for (Map.Entry<Integer, ECPoint> use : labelsByUse.entrySet()) {
            pairs.add(new Pair(Bls.requireInG1(use.getValue()).negate(), g2(policyHalf, use.getKey() * Bls.G2_BYTES)));
        }
        return pairs;
    }

    /** The format's pairing is the cube of BouncyCastle's. */
    private static Fp12Element product(List<Pair> pairs) {
        Fp12Element product = BLS12_381Pairing.multiPair(
                pairs.stream().map(Pair::p).toArray(ECPoint[]::new),
                pairs.stream().map(Pair::q).toArray(BLS12_381G2Point[]::new));
        return product.square().mul(product);
    }

    private static ECPoint curvePoint(ByteBuffer points, int offset) throws InvalidInputException {
        try (Secret compressed = new Secret(new byte[Bls.G1_BYTES])) {
            points.get(offset, compressed.bytes());
            return Bls.decompress(compressed.bytes());
        }
    }

    private static BLS12_381G2Point g2(ByteBuffer points, int offset) throws InvalidInputException {
        try (Secret compressed = new Secret(new byte[Bls.G2_BYTES])) {
            points.get(offset, compressed.bytes());
            return Bls.decodeG2(compressed.bytes());
        }
    }
}
