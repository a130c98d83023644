package org.cloister.team.internal.dcap;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;

/** ECDSA on P-256 with SHA-256, in Intel's bare encodings: a key is x ‖ y, and a signature r ‖ s. */
final class P256 {
    /** The DER of a SubjectPublicKeyInfo, up to the coordinates. */
    private static final byte[] KEY_PREFIX =
            HexFormat.of().parseHex("3059301306072a8648ce3d020106082a8648ce3d03010703420004");

    private P256() {}

    static PublicKey key(byte[] coordinates) throws InvalidKeySpecException {
        byte[] encoded = ByteBuffer.allocate(KEY_PREFIX.length + coordinates.length)
                .put(KEY_PREFIX)
                .put(coordinates)
                .array();
        try {
            return KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(encoded));
        } catch (GeneralSecurityException e) {
            throw new InvalidKeySpecException(e);
        }
    }

    static boolean verifies(byte[] coordinates, byte[] message, byte[] signature) {
        try {
            return verifies(key(coordinates), message, signature);
        } catch (InvalidKeySpecException e) {
            return false;
        }
    }

    static boolean verifies(PublicKey key, byte[] message, byte[] signature) {
        try {
            Signature verifier = Signature.getInstance("SHA256withECDSAinP1363Format");
            verifier.initVerify(key);
            verifier.update(message);
            return verifier.verify(signature);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }
}
