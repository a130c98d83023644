package org.cloister.crypto.internal.jvm;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECPoint;

/** The sum of many multiples by the bucket method, which BouncyCastle lacks. For public values only. */
final class Pippenger {
    private Pippenger() {}

    /** ∑ scalars[i] · points[i], for scalars from 0 to the curve's order. */
    static ECPoint sum(ECCurve curve, ECPoint[] points, BigInteger[] scalars) {
        // A window costs one addition for each point and two for each of its 2^width buckets.
        int width = Math.max(1, BigInteger.valueOf(points.length).bitLength() * 3 / 4);
        List<ECPoint> windows = IntStream.range(0, Math.ceilDiv(curve.getOrder().bitLength(), width))
                .parallel()
                .mapToObj(window -> sumOfWindow(curve, points, scalars, window * width, width))
                .toList();
        ECPoint sum = curve.getInfinity();
        for (ECPoint window : windows.reversed()) {
            sum = sum.timesPow2(width).add(window);
        }
        return sum;
    }

    /** The same sum with only {@code width} bits of each scalar, from bit {@code shift} up. */
    private static ECPoint sumOfWindow(ECCurve curve, ECPoint[] points, BigInteger[] scalars, int shift, int width) {
        ECPoint[] buckets = new ECPoint[1 << width];
        Arrays.fill(buckets, curve.getInfinity());
        for (int i = 0; i < points.length; i++) {
            int digit = scalars[i].shiftRight(shift).intValue() & (buckets.length - 1);
            if (digit != 0) {
                buckets[digit] = buckets[digit].add(points[i]);
            }
        }
        ECPoint fromDigitUp = curve.getInfinity();
        ECPoint sum = curve.getInfinity();
        for (int digit = buckets.length - 1; digit > 0; digit--) {
            fromDigitUp = fromDigitUp.add(buckets[digit]);
            sum = sum.add(fromDigitUp);
        }
        return sum;
    }
}
