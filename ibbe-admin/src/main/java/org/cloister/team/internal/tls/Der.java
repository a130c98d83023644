package org.cloister.team.internal.tls;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.CertificateEncodingException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.Credential;

/** Between the JDK's certificates and keys, and their bytes. */
public final class Der {
    private static final int KEY_BITS = 256;

    /** Ours are smaller. The JDK takes time that is quadratic in the depth of nested indefinite lengths. */
    private static final int MAX_BYTES = 32 * 1024;

    private Der() {}

    public static byte[] of(X509Certificate certificate) {
        try {
            return certificate.getEncoded();
        } catch (CertificateEncodingException e) {
            throw new IllegalStateException("a certificate that was parsed has bytes", e);
        }
    }

    public static Id fingerprint(X509Certificate certificate) {
        return Id.hash(of(certificate));
    }

    public static X509Certificate certificate(byte[] der) throws CertificateException {
        if (der.length > MAX_BYTES) {
            throw new CertificateException("too large");
        }
        return (X509Certificate)
                CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(der));
    }

    /** With its public key, which the JDK leaves out and GnuTLS insists on. */
    static PrivateKeyInfo keyOf(Credential credential) throws IOException {
        SubjectPublicKeyInfo open = SubjectPublicKeyInfo.getInstance(
                credential.certificate().getPublicKey().getEncoded());
        BigInteger secret = ((java.security.interfaces.ECPrivateKey) credential.key()).getS();
        return new PrivateKeyInfo(
                open.getAlgorithm(), new ECPrivateKey(KEY_BITS, secret, open.getPublicKeyData(), null));
    }

    public static PrivateKey privateKey(byte[] pkcs8) throws GeneralSecurityException {
        if (pkcs8.length > MAX_BYTES) {
            throw new InvalidKeySpecException("too large");
        }
        return KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
    }
}
