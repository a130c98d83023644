package org.cloister.team.internal.dcap;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Object;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.CRLReason;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V2TBSCertListGenerator;
import org.bouncycastle.asn1.x509.V3TBSCertificateGenerator;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;

/** A named P-256 key that signs certificates, revocation lists and bare messages. */
final class TestIssuer {
    private static final AlgorithmIdentifier ECDSA = new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256);

    private final String name;
    private final KeyPair keys;

    TestIssuer(String name) {
        this.name = name;
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            keys = generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }

    static Extension authority() throws IOException {
        return Extension.create(Extension.basicConstraints, true, new BasicConstraints(true));
    }

    PublicKey key() {
        return keys.getPublic();
    }

    byte[] coordinates() {
        byte[] encoded = key().getEncoded();
        return Arrays.copyOfRange(encoded, encoded.length - 64, encoded.length);
    }

    byte[] sign(byte[] message) {
        return sign("SHA256withECDSAinP1363Format", message);
    }

    /** A certificate in PEM that holds for a year either side of {@code now}. */
    String certify(TestIssuer subject, Instant now, Extension... extensions) throws IOException {
        V3TBSCertificateGenerator certificate = new V3TBSCertificateGenerator();
        certificate.setSerialNumber(subject.serial());
        certificate.setSignature(ECDSA);
        certificate.setIssuer(x500());
        certificate.setSubject(subject.x500());
        certificate.setStartDate(time(now, -365));
        certificate.setEndDate(time(now, 365));
        certificate.setSubjectPublicKeyInfo(
                SubjectPublicKeyInfo.getInstance(subject.key().getEncoded()));
        if (extensions.length > 0) {
            certificate.setExtensions(new Extensions(extensions));
        }
        return "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder().encodeToString(signed(certificate.generateTBSCertificate()))
                + "\n-----END CERTIFICATE-----\n";
    }

    /** A list that holds for 30 days either side of {@code now}. */
    byte[] revoke(List<TestIssuer> revoked, Instant now) throws IOException {
        V2TBSCertListGenerator list = new V2TBSCertListGenerator();
        list.setSignature(ECDSA);
        list.setIssuer(x500());
        list.setThisUpdate(time(now, -30));
        list.setNextUpdate(time(now, 30));
        revoked.forEach(each -> list.addCRLEntry(each.serial(), time(now, -30), CRLReason.keyCompromise));
        return signed(list.generateTBSCertList());
    }

    private ASN1Integer serial() {
        return new ASN1Integer(new BigInteger(1, Arrays.copyOf(coordinates(), 16)));
    }

    private X500Name x500() {
        return new X500Name("CN=" + name);
    }

    private static Time time(Instant now, int days) {
        return new Time(Date.from(now.plus(Duration.ofDays(days))));
    }

    private byte[] signed(ASN1Object content) throws IOException {
        DERBitString signature = new DERBitString(sign("SHA256withECDSA", content.getEncoded()));
        return new DERSequence(new ASN1Encodable[] {content, ECDSA, signature}).getEncoded();
    }

    private byte[] sign(String algorithm, byte[] message) {
        try {
            Signature signer = Signature.getInstance(algorithm);
            signer.initSign(keys.getPrivate());
            signer.update(message);
            return signer.sign();
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }
}
