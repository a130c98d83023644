package org.cloister.team.internal.dcap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.cert.CertPathValidator;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertPathValidatorException.BasicReason;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.cloister.crypto.CloisterException;

/**
 * Intel's certificates, as of one moment. The root certifies a signer of documents, and authorities that certify
 * platforms. A chain's length fixes its role, so that a key taken from a platform can sign no document.
 */
@SuppressWarnings("JavaUtilDate") // The JDK's certificates know no other.
final class Issuers {
    private final PublicKey root;
    private final Collateral collateral;
    private final Instant now;

    Issuers(PublicKey root, Collateral collateral, Instant now) {
        this.root = root;
        this.collateral = collateral;
        this.now = now;
    }

    /** The certificate at the head of a quote's chain. */
    X509Certificate platform(byte[] pem) throws CloisterException {
        List<X509Certificate> chain = validate(pem, 3, Distrust::ofQuote);
        if (current(collateral.rootRevocations, chain.get(2)).isRevoked(chain.get(1))
                || current(collateral.platformRevocations, chain.get(1)).isRevoked(chain.get(0))) {
            throw Distrust.ofQuote("Intel has revoked its platform's certificate");
        }
        return chain.getFirst();
    }

    /** A document's content, once it is shown to be Intel's and current. */
    Json open(Collateral.Document document, String what) throws CloisterException {
        List<X509Certificate> chain = validate(document.chain(), 2, Distrust::ofCollateral);
        if (current(collateral.rootRevocations, chain.get(1)).isRevoked(chain.get(0))) {
            throw Distrust.ofCollateral("Intel has revoked the signer of " + what);
        }
        if (!P256.verifies(chain.getFirst().getPublicKey(), document.text().getBytes(UTF_8), document.signature())) {
            throw Distrust.ofCollateral(what + " does not match its signature");
        }
        Json json = Json.parse(document.text());
        Distrust.requireCurrent(what, json.time("issueDate"), json.time("nextUpdate"), now);
        return json;
    }

    private List<X509Certificate> validate(byte[] pem, int length, Function<String, CloisterException> refusal)
            throws CloisterException {
        try {
            CertificateFactory factory = CertificateFactory.getInstance("X.509");
            // A chain from Intel's libraries ends in a NUL.
            byte[] text = new String(pem, ISO_8859_1).trim().getBytes(ISO_8859_1);
            List<X509Certificate> chain = factory.generateCertificates(new ByteArrayInputStream(text)).stream()
                    .map(X509Certificate.class::cast)
                    .toList();
            if (chain.size() != length || !chain.getLast().getPublicKey().equals(root)) {
                throw refusal.apply("its certificates do not lead to Intel's root");
            }
            chain.getLast().verify(root);
            PKIXParameters parameters = new PKIXParameters(Set.of(new TrustAnchor(chain.getLast(), null)));
            parameters.setDate(Date.from(now));
            // The JDK's own check would fetch lists from whatever address a certificate names (R5).
            parameters.setRevocationEnabled(false);
            CertPathValidator.getInstance("PKIX")
                    .validate(factory.generateCertPath(chain.subList(0, length - 1)), parameters);
            return chain;
        } catch (GeneralSecurityException e) {
            boolean outOfTime = e instanceof CertPathValidatorException invalid
                    && (invalid.getReason() == BasicReason.EXPIRED || invalid.getReason() == BasicReason.NOT_YET_VALID);
            throw refusal.apply(
                    outOfTime
                            ? "one of its certificates is not valid at " + now + ", this machine's time"
                            : "its certificates do not lead to Intel's root");
        }
    }

    private X509CRL current(X509CRL list, X509Certificate issuer) throws CloisterException {
        if (!list.getIssuerX500Principal().equals(issuer.getSubjectX500Principal()) || list.getNextUpdate() == null) {
            throw Distrust.unfitCollateral("a revocation list is not the one for this platform");
        }
        try {
            list.verify(issuer.getPublicKey());
        } catch (GeneralSecurityException e) {
            throw Distrust.ofCollateral("a revocation list does not match its signature");
        }
        Distrust.requireCurrent(
                "a revocation list",
                list.getThisUpdate().toInstant(),
                list.getNextUpdate().toInstant(),
                now);
        return list;
    }
}
