package org.cloister.team.internal.tls;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.bouncycastle.asn1.DERUTF8String;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.X500NameBuilder;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX500NameUtil;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Credential;

/** A certificate authority and its key. All that it makes is ECDSA on P-256, which every TLS 1.3 client has. */
public record Mint(X509Certificate authority, PrivateKey key) {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Duration AUTHORITY_LIFE = Duration.ofDays(30 * 365);
    private static final Duration CLOCK_SKEW = Duration.ofHours(1);
    private static final int SERIAL_BITS = 127;
    private static final int MAX_NAME = 64;

    /** A new authority. Importers tell authorities apart by name, so the name holds the team's code. */
    public static Mint found(String team, String code, Instant now) throws IOException {
        try {
            KeyPair keys = newKeys();
            X500Name name = new X500NameBuilder()
                    .addRDN(BCStyle.O, shortened(team))
                    .addRDN(BCStyle.OU, new DERUTF8String(code))
                    .addRDN(BCStyle.CN, shortened("Cloister team " + team))
                    .build();
            X509v3CertificateBuilder draft = draft(name, name, keys, now, AUTHORITY_LIFE)
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign));
            return new Mint(sign(draft, keys.getPrivate()), keys.getPrivate());
        } catch (GeneralSecurityException | OperatorCreationException e) {
            throw new IllegalStateException("the JDK has P-256", e);
        }
    }

    /** The name in it is for people. A server takes the address from the auditor's record. */
    public Credential forClient(Address address, Instant now, Duration life) throws IOException {
        return leaf(address.text(), KeyPurposeId.id_kp_clientAuth, List.of(), now, life);
    }

    public Credential forServer(List<String> hosts, Instant now, Duration life) throws IOException {
        return leaf(hosts.getFirst(), KeyPurposeId.id_kp_serverAuth, hosts, now, life);
    }

    @Override
    public String toString() {
        return authority.getSubjectX500Principal().getName();
    }

    private Credential leaf(String name, KeyPurposeId purpose, List<String> hosts, Instant now, Duration life)
            throws IOException {
        try {
            KeyPair keys = newKeys();
            X500Name subject =
                    new X500NameBuilder().addRDN(BCStyle.CN, shortened(name)).build();
            X509v3CertificateBuilder draft = draft(JcaX500NameUtil.getSubject(authority), subject, keys, now, life)
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                    .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(purpose))
                    .addExtension(
                            Extension.authorityKeyIdentifier,
                            false,
                            new JcaX509ExtensionUtils().createAuthorityKeyIdentifier(authority.getPublicKey()));
            if (!hosts.isEmpty()) {
                GeneralName[] names = hosts.stream().map(Mint::nameOf).toArray(GeneralName[]::new);
                draft.addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names));
            }
            return new Credential(keys.getPrivate(), sign(draft, key), authority);
        } catch (GeneralSecurityException | OperatorCreationException e) {
            throw new IllegalStateException("the JDK has P-256", e);
        }
    }

    private static X509v3CertificateBuilder draft(
            X500Name issuer, X500Name subject, KeyPair keys, Instant now, Duration life)
            throws IOException, GeneralSecurityException {
        BigInteger serial = new BigInteger(SERIAL_BITS, RANDOM).setBit(SERIAL_BITS - 1);
        Date from = Date.from(now.minus(CLOCK_SKEW));
        return new JcaX509v3CertificateBuilder(
                        issuer, serial, from, Date.from(now.plus(life)), subject, keys.getPublic())
                .addExtension(
                        Extension.subjectKeyIdentifier,
                        false,
                        new JcaX509ExtensionUtils().createSubjectKeyIdentifier(keys.getPublic()));
    }

    private static X509Certificate sign(X509v3CertificateBuilder draft, PrivateKey key)
            throws IOException, GeneralSecurityException, OperatorCreationException {
        return Der.certificate(draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(key))
                .getEncoded());
    }

    private static KeyPair newKeys() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"), RANDOM);
        return generator.generateKeyPair();
    }

    private static GeneralName nameOf(String host) {
        return new GeneralName(IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host);
    }

    private static DERUTF8String shortened(String name) {
        int[] kept = name.codePoints().limit(MAX_NAME).toArray();
        return new DERUTF8String(new String(kept, 0, kept.length));
    }
}
