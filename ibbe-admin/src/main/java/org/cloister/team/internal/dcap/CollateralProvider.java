package org.cloister.team.internal.dcap;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.io.ByteArrayInputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.enclave.DcapLibrary;

/** Asks Intel's quote provider library, and so the caching service that it is set up with, for collateral. */
public final class CollateralProvider {
    /** {@code sgx_ql_qve_collateral_t}: a version and a type, then each of these as a pointer and a padded size. */
    private static final List<String> PARTS = List.of(
            "pck_crl_issuer_chain",
            "root_ca_crl",
            "pck_crl",
            "tcb_info_issuer_chain",
            "tcb_info",
            "qe_identity_issuer_chain",
            "qe_identity");

    private static final long HEADER_BYTES = 8;
    private static final long PART_BYTES = 16;

    /** The signature covers the inner object's exact text, which a JSON parser would not keep. */
    private static final Pattern SIGNED = Pattern.compile(
            "\\{\\s*\"\\w+\"\\s*:\\s*(\\{.*})\\s*,\\s*\"signature\"\\s*:\\s*\"(\\p{XDigit}+)\"\\s*}", Pattern.DOTALL);

    private final DcapLibrary library;

    CollateralProvider(DcapLibrary library) {
        this.library = library;
    }

    public static Optional<CollateralProvider> installed() {
        return DcapLibrary.load("libdcap_quoteprov.so.1").map(CollateralProvider::new);
    }

    /** The collateral for a quote's platform, as {@link Collateral#parse} reads it. Nothing is verified here. */
    @SuppressWarnings("restricted")
    public byte[] collateralFor(byte[] quote) throws CloisterException {
        X509Certificate certificate = platformOf(quote);
        byte[] fmspc = Platform.of(certificate).fmspc();
        String issuer = certificate.getIssuerX500Principal().getName().contains("Platform") ? "platform" : "processor";
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment result = arena.allocate(ADDRESS);
            library.call(
                    "sgx_ql_get_quote_verification_collateral",
                    arena.allocateFrom(JAVA_BYTE, fmspc),
                    (short) fmspc.length,
                    arena.allocateFrom(issuer),
                    result);
            MemorySegment collateral = result.get(ADDRESS, 0).reinterpret(HEADER_BYTES + PARTS.size() * PART_BYTES);
            try {
                return toJson(collateral);
            } finally {
                library.call("sgx_ql_free_quote_verification_collateral", collateral);
            }
        }
    }

    @SuppressWarnings("restricted")
    private static byte[] toJson(MemorySegment collateral) throws CloisterException {
        JsonObject json = new JsonObject();
        long at = HEADER_BYTES;
        for (String name : PARTS) {
            int size = collateral.get(JAVA_INT, at + ADDRESS.byteSize());
            add(json, name, collateral.get(ADDRESS, at).reinterpret(size).toArray(JAVA_BYTE));
            at += PART_BYTES;
        }
        return json.toString().getBytes(UTF_8);
    }

    private static void add(JsonObject json, String name, byte[] value) throws CloisterException {
        // The sizes count a final NUL.
        String text = new String(value, UTF_8).trim();
        if (name.endsWith("_chain")) {
            json.addProperty(name, text);
        } else if (name.endsWith("_crl")) {
            // By the service's version, a list is in hexadecimal, or in DER or PEM, which the JDK tells apart.
            json.addProperty(
                    name, text.matches("\\p{XDigit}+") ? text : HexFormat.of().formatHex(value));
        } else {
            Matcher signed = SIGNED.matcher(text);
            if (!signed.matches()) {
                throw Distrust.unfitCollateral("the provider's \"" + name + "\" is not a signed document");
            }
            json.addProperty(name, signed.group(1));
            json.addProperty(name + "_signature", signed.group(2));
        }
    }

    private static X509Certificate platformOf(byte[] quote) throws CloisterException {
        try {
            return (X509Certificate) CertificateFactory.getInstance("X.509")
                    .generateCertificate(
                            new ByteArrayInputStream(Quote.parse(quote).chain()));
        } catch (CertificateException e) {
            throw Distrust.ofQuote("it holds no certificate");
        }
    }
}
