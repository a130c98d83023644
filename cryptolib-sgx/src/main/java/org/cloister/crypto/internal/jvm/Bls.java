package org.cloister.crypto.internal.jvm;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.bouncycastle.crypto.bls.BLS12_381G2Point;
import org.bouncycastle.crypto.bls.BLS12_381Serialization;
import org.bouncycastle.crypto.bls.BLS12_381SubgroupCheck;
import org.bouncycastle.crypto.bls.Fp12Element;
import org.bouncycastle.crypto.bls.Fp2Element;
import org.bouncycastle.crypto.bls.Fp6Element;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECFieldElement;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.BigIntegers;

/** The encodings of BLS12-381, with the checks that BouncyCastle leaves to its caller. */
final class Bls {
    static final ECCurve CURVE = BLS12_381G1.createCurve();
    private static final int FIELD_BYTES = 48;
    static final int G1_BYTES = FIELD_BYTES;
    static final int G2_BYTES = 2 * FIELD_BYTES;
    static final int GT_BYTES = 12 * FIELD_BYTES;

    private Bls() {}

    /** A compressed point of G1 other than the identity. */
    static ECPoint decodeG1(byte[] compressed) throws InvalidInputException {
        return requireInG1(decompress(compressed));
    }

    /** A compressed point of G1's curve other than the identity, which may lie outside G1. */
    static ECPoint decompress(byte[] compressed) throws InvalidInputException {
        try {
            ECPoint point = BLS12_381Serialization.decompressG1(compressed, CURVE);
            InvalidInputException.unless(!point.isInfinity());
            return point;
        } catch (IllegalArgumentException notOnTheCurve) {
            throw new InvalidInputException();
        }
    }

    /** A compressed point of G2 other than the identity. */
    static BLS12_381G2Point decodeG2(byte[] compressed) throws InvalidInputException {
        try {
            BLS12_381G2Point point = BLS12_381Serialization.decompressG2(compressed);
            InvalidInputException.unless(!point.isInfinity() && BLS12_381SubgroupCheck.isInG2Subgroup(point));
            return point;
        } catch (IllegalArgumentException notOnTheCurve) {
            throw new InvalidInputException();
        }
    }

    /** An uncompressed point of G1's curve, which may lie outside G1. Like blst, it refuses the two with x = 0. */
    static ECPoint decodeCurvePoint(byte[] bytes, int offset) throws InvalidInputException {
        ECFieldElement x = decodeCoordinate(bytes, offset);
        ECFieldElement y = decodeCoordinate(bytes, offset + FIELD_BYTES);
        InvalidInputException.unless(
                !x.isZero() && y.square().equals(x.square().multiply(x).add(CURVE.getB())));
        return CURVE.createPoint(x.toBigInteger(), y.toBigInteger());
    }

    static ECPoint requireInG1(ECPoint point) throws InvalidInputException {
        InvalidInputException.unless(BLS12_381SubgroupCheck.isInG1Subgroup(point.normalize()));
        return point;
    }

    /** An element of GT other than the identity. */
    static Fp12Element decodeGt(byte[] bytes, int offset) throws InvalidInputException {
        Fp2Element[] c = new Fp2Element[6];
        for (int i = 0; i < c.length; i++) {
            int real = offset + 2 * i * FIELD_BYTES;
            c[i] = Fp2Element.of(
                    decodeCoordinate(bytes, real).toBigInteger(),
                    decodeCoordinate(bytes, real + FIELD_BYTES).toBigInteger());
        }
        Fp12Element value = Fp12Element.of(Fp6Element.of(c[0], c[2], c[4]), Fp6Element.of(c[1], c[3], c[5]));
        InvalidInputException.unless(!value.equals(Fp12Element.ONE)
                && value.modPow(BLS12_381G1.ORDER).equals(Fp12Element.ONE));
        return value;
    }

    /** The coefficients in blst's order. */
    static byte[] encode(Fp12Element value) {
        Fp6Element a = value.c0();
        Fp6Element b = value.c1();
        ByteBuffer encoded = ByteBuffer.allocate(GT_BYTES);
        for (Fp2Element coefficient : List.of(a.c0(), b.c0(), a.c1(), b.c1(), a.c2(), b.c2())) {
            encoded.put(BigIntegers.asUnsignedByteArray(FIELD_BYTES, coefficient.c0()));
            encoded.put(BigIntegers.asUnsignedByteArray(FIELD_BYTES, coefficient.c1()));
        }
        return encoded.array();
    }

    /** Any flag bit makes the integer too large, so this refuses the identity and compressed points too. */
    private static ECFieldElement decodeCoordinate(byte[] bytes, int offset) throws InvalidInputException {
        BigInteger coordinate = new BigInteger(1, bytes, offset, FIELD_BYTES);
        InvalidInputException.unless(CURVE.isValidFieldElement(coordinate));
        return CURVE.fromBigInteger(coordinate);
    }
}
