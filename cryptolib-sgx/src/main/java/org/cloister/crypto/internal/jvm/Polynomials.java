package org.cloister.crypto.internal.jvm;

import java.math.BigInteger;
import java.util.Arrays;
import org.bouncycastle.util.BigIntegers;

/** Polynomials modulo a prime, as their coefficients from the constant one up. For public values only. */
final class Polynomials {
    private Polynomials() {}

    /** Expands ∏(x + term), for terms below the modulus, by a product tree. */
    static BigInteger[] expand(BigInteger[] terms, BigInteger modulus) {
        int half = terms.length / 2;
        return switch (terms.length) {
            case 0 -> new BigInteger[] {BigInteger.ONE};
            case 1 -> new BigInteger[] {terms[0], BigInteger.ONE};
            default ->
                multiply(
                        expand(Arrays.copyOfRange(terms, 0, half), modulus),
                        expand(Arrays.copyOfRange(terms, half, terms.length), modulus),
                        modulus);
        };
    }

    /**
     * Kronecker substitution: with the coefficients spaced so widely that no sum of products carries into the next, one
     * multiplication of integers, which the JDK does in less than quadratic time, multiplies the polynomials.
     */
    private static BigInteger[] multiply(BigInteger[] a, BigInteger[] b, BigInteger modulus) {
        int width = Math.ceilDiv(
                2 * modulus.bitLength() + BigInteger.valueOf(a.length).bitLength(), Byte.SIZE);
        BigInteger[] product = new BigInteger[a.length + b.length - 1];
        byte[] packed = BigIntegers.asUnsignedByteArray(
                product.length * width, pack(a, width).multiply(pack(b, width)));
        Arrays.setAll(product, i -> new BigInteger(1, packed, packed.length - (i + 1) * width, width).mod(modulus));
        return product;
    }

    private static BigInteger pack(BigInteger[] coefficients, int width) {
        byte[] packed = new byte[coefficients.length * width];
        for (int i = 0; i < coefficients.length; i++) {
            BigIntegers.asUnsignedByteArray(coefficients[i], packed, packed.length - (i + 1) * width, width);
        }
        return new BigInteger(1, packed);
    }
}
