package org.cloister.crypto.internal.jvm;

import static org.bouncycastle.crypto.bls.BLS12_381G1.ORDER;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.cloister.crypto.Context;

/** The random scalars of one ciphertext. They follow from a seed, so that a reader can encrypt again. */
final class Coins implements AutoCloseable {
    /** Twice the size of the groups' order, so that reducing leaves no measurable bias. */
    private static final int WIDE_BYTES = 64;

    private final Secret seed;
    private int drawn;

    /** Takes over the seed. */
    Coins(Secret seed) {
        this.seed = seed;
    }

    BigInteger next() {
        Context coin = Context.of(
                "abe-coin", ByteBuffer.allocate(Integer.BYTES).putInt(drawn++).array());
        try (Secret wide = Hkdf.kdf(seed, "scalar", coin.bytes(), WIDE_BYTES)) {
            return new BigInteger(1, wide.bytes()).mod(ORDER);
        }
    }

    @Override
    public void close() {
        seed.close();
    }
}
