package org.cloister.crypto.internal.jvm;

import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.HKDFBytesGenerator;
import org.bouncycastle.crypto.params.HKDFParameters;
import org.cloister.crypto.Context;

/** HKDF-SHA-256 (RFC 5869). */
final class Hkdf {
    private Hkdf() {}

    /** The {@code kdf} of {@code docs/formats.md}. */
    static Secret kdf(Secret key, String use, byte[] context, int length) {
        return new Secret(expand(key.bytes(), Context.of(use, context).bytes(), length));
    }

    static byte[] extract(byte[] salt, byte[] inputKey) {
        return new HKDFBytesGenerator(new SHA256Digest()).extractPRK(salt, inputKey);
    }

    static byte[] expand(byte[] key, byte[] info, int length) {
        HKDFBytesGenerator generator = new HKDFBytesGenerator(new SHA256Digest());
        generator.init(HKDFParameters.skipExtractParameters(key, info));
        byte[] output = new byte[length];
        generator.generateBytes(output, 0, length);
        return output;
    }
}
