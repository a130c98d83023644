package org.cloister.team.internal.dcap;

import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.security.spec.InvalidKeySpecException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.TcbStatus;

/**
 * Verifies DCAP quotes, with no network. Intel's root certifies a platform, the platform vouches for a quoting enclave,
 * that enclave for an attestation key, and that key for the enclave in question.
 */
public final class QuoteVerifier {
    private static final String INTEL_ROOT = "0ba9c4c0c0c86193a3fe23d6b02cda10a8bbd4e88e48b4458561a36e705525f5"
            + "67918e2edc88e40d860bd0cc4ee26aacc988e505a953558c453f6b0904ae7394";

    private final PublicKey root;

    QuoteVerifier(PublicKey root) {
        this.root = root;
    }

    public static QuoteVerifier intel() {
        try {
            return new QuoteVerifier(P256.key(HexFormat.of().parseHex(INTEL_ROOT)));
        } catch (InvalidKeySpecException e) {
            throw new IllegalStateException("this JDK has no P-256", e);
        }
    }

    /** Refuses a quote that is altered, revoked or not Intel's, and collateral that is not current at {@code now}. */
    public VerifiedQuote verify(byte[] bytes, Collateral collateral, Instant now) throws CloisterException {
        Quote quote = Quote.parse(bytes);
        Issuers issuers = new Issuers(root, collateral, now);
        X509Certificate certificate = issuers.platform(quote.chain());
        requireSigned(quote, certificate.getPublicKey());

        TcbLevel quoter =
                TcbLevel.of(quote.quoter(), issuers.open(collateral.quoterIdentity, "the quoting enclave's identity"));
        TcbLevel platform = TcbLevel.of(Platform.of(certificate), issuers.open(collateral.tcbInfo, "the TCB info"));
        TcbStatus status = platform.status().withQuoter(quoter.status());
        if (status == TcbStatus.REVOKED) {
            throw Distrust.ofQuote("Intel has revoked its platform's patch level");
        }
        Report enclave = quote.enclave();
        if (!enclave.isIn64BitMode()) {
            throw Distrust.ofQuote("its enclave was started in 32-bit mode");
        }
        return new VerifiedQuote(
                enclave.measurement(),
                enclave.isDebug(),
                enclave.data(),
                status,
                Stream.concat(platform.advisories().stream(), quoter.advisories().stream())
                        .distinct()
                        .toList());
    }

    private static void requireSigned(Quote quote, PublicKey platformKey) throws CloisterException {
        if (!P256.verifies(platformKey, quote.quoter().bytes(), quote.quoterSignature())) {
            throw Distrust.ofQuote("its platform did not sign the quoting enclave's report");
        }
        byte[] bound = Id.hash(org.bouncycastle.util.Arrays.concatenate(quote.attestationKey(), quote.quoterData()))
                .bytes();
        if (!Arrays.equals(Arrays.copyOf(bound, 64), quote.quoter().data())) {
            throw Distrust.ofQuote("its key is not the quoting enclave's");
        }
        if (!P256.verifies(quote.attestationKey(), quote.signed(), quote.signature())) {
            throw Distrust.ofQuote("it does not match its signature");
        }
    }
}
