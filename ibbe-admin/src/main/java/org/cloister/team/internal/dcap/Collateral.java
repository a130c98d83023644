package org.cloister.team.internal.dcap;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import org.cloister.crypto.CloisterException;

/** What Intel publishes for checking one platform's quotes, none of it verified yet. */
public final class Collateral {
    /** Far above any that Intel has published, and well inside a record. */
    public static final int MAX_SIZE = 1024 * 1024;

    /** Of a revocation list or a chain. The JDK takes time that is quadratic in the depth of nested indefinite lengths. */
    private static final int MAX_PART_BYTES = 128 * 1024;

    /** A JSON text, exactly as it was signed, with its signature and the signer's chain in PEM. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Document(String text, byte[] signature, byte[] chain) {}

    final X509CRL rootRevocations;
    final X509CRL platformRevocations;
    final Document tcbInfo;
    final Document quoterIdentity;

    private Collateral(Json json) throws CloisterException {
        rootRevocations = revocations(json, "root_ca_crl");
        platformRevocations = revocations(json, "pck_crl");
        tcbInfo = document(json, "tcb_info");
        quoterIdentity = document(json, "qe_identity");
    }

    /** Reads an object with the fields of Intel's {@code sgx_ql_qve_collateral_t}, lists and signatures in hexadecimal. */
    public static Collateral parse(byte[] json) throws CloisterException {
        if (json.length > MAX_SIZE) {
            throw Distrust.unfitCollateral("it is larger than 1 MiB");
        }
        // PowerShell saves a download as UTF-16, whose byte order marks are no UTF-8.
        boolean wide = json.length > 0 && (json[0] & 0xfe) == 0xfe;
        return new Collateral(Json.parse(new String(json, wide ? UTF_16 : UTF_8)));
    }

    private static Document document(Json json, String name) throws CloisterException {
        return new Document(
                json.text(name),
                json.hex(name + "_signature"),
                bounded(name, json.text(name + "_issuer_chain").getBytes(UTF_8)));
    }

    private static byte[] bounded(String name, byte[] part) throws CloisterException {
        if (part.length > MAX_PART_BYTES) {
            throw Distrust.unfitCollateral("a part of its \"" + name + "\" is larger than 128 KiB");
        }
        return part;
    }

    private static X509CRL revocations(Json json, String name) throws CloisterException {
        try {
            return (X509CRL) CertificateFactory.getInstance("X.509")
                    .generateCRL(new ByteArrayInputStream(bounded(name, json.hex(name))));
        } catch (GeneralSecurityException e) {
            throw Distrust.unfitCollateral("its \"" + name + "\" is no revocation list");
        }
    }
}
