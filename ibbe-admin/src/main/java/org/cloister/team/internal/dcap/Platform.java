package org.cloister.team.internal.dcap;

import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Sequence;
import org.cloister.crypto.CloisterException;

/**
 * A platform's model and patch level, from the SGX extension of its verified certificate.
 *
 * @param versions the security versions of the processor's 16 components, then that of the provisioning enclave
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Platform(byte[] fmspc, byte[] pceId, List<Integer> versions) {
    static final String EXTENSION = "1.2.840.113741.1.13.1";

    static Platform of(X509Certificate certificate) throws CloisterException {
        byte[] extension = certificate.getExtensionValue(EXTENSION);
        if (extension == null) {
            throw notAPlatform();
        }
        try {
            Map<String, ASN1Encodable> fields = fields(ASN1Sequence.getInstance(
                    ASN1OctetString.getInstance(extension).getOctets()));
            Map<String, ASN1Encodable> tcb = fields(field(fields, ".2"));
            List<Integer> versions = new ArrayList<>();
            for (int component = 1; component <= 17; component++) {
                versions.add(
                        ASN1Integer.getInstance(field(tcb, ".2." + component)).intValueExact());
            }
            return new Platform(
                    ASN1OctetString.getInstance(field(fields, ".4")).getOctets(),
                    ASN1OctetString.getInstance(field(fields, ".3")).getOctets(),
                    versions);
        } catch (IllegalArgumentException | ArithmeticException | IndexOutOfBoundsException e) {
            throw notAPlatform();
        }
    }

    private static Map<String, ASN1Encodable> fields(ASN1Encodable pairs) {
        Map<String, ASN1Encodable> fields = new HashMap<>();
        for (ASN1Encodable each : ASN1Sequence.getInstance(pairs)) {
            ASN1Sequence pair = ASN1Sequence.getInstance(each);
            fields.put(ASN1ObjectIdentifier.getInstance(pair.getObjectAt(0)).getId(), pair.getObjectAt(1));
        }
        return fields;
    }

    private static ASN1Encodable field(Map<String, ASN1Encodable> fields, String arcs) throws CloisterException {
        ASN1Encodable value = fields.get(EXTENSION + arcs);
        if (value == null) {
            throw notAPlatform();
        }
        return value;
    }

    private static CloisterException notAPlatform() {
        return Distrust.ofQuote("its certificate is not that of an SGX platform");
    }
}
