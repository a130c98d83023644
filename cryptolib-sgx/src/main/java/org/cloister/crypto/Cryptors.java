package org.cloister.crypto;

import java.util.Arrays;
import org.cloister.crypto.internal.cryptor.OneEpoch;
import org.cloister.crypto.internal.cryptor.SgxCryptor;
import org.cryptomator.cryptolib.api.Cryptor;
import org.cryptomator.cryptolib.api.Masterkey;

/** Cloister's file format, for programs that are written against Cryptomator's CryptoLib. */
public final class Cryptors {
    private Cryptors() {}

    /**
     * A cryptor that gives each file a key of its own, wraps that under {@code key}, and uses both inside the engine.
     * Sizes are those of CryptoLib's {@code SIV_GCM}. As there, a file that is cut at a chunk boundary reads as a
     * shorter file, and another key's file fails authentication.
     *
     * @param key stays the caller's, and must outlive the cryptor, as the engine must
     * @param names encrypts names, outside the engine. The cryptor keeps a copy until it is destroyed. To share it,
     *     store its bytes with {@link Engine#encrypt}
     */
    public static Cryptor sgx(Engine engine, Key key, Masterkey names) {
        byte[] nameKey = names.getEncoded().clone();
        try {
            return new SgxCryptor(engine, new OneEpoch(engine, key), nameKey);
        } finally {
            Arrays.fill(nameKey, (byte) 0);
        }
    }
}
