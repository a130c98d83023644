package org.cloister.crypto.internal.jvm;

import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** The signer's side of Ed25519 (RFC 8032). */
final class Signatures {
    private Signatures() {}

    static byte[] publicKey(byte[] seed) {
        byte[] publicKey = new byte[Ed25519.PUBLIC_KEY_SIZE];
        Ed25519.generatePublicKey(seed, 0, publicKey, 0);
        return publicKey;
    }

    static byte[] sign(byte[] seed, byte[] message) {
        byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
        Ed25519.sign(seed, 0, message, 0, message.length, signature, 0);
        return signature;
    }
}
