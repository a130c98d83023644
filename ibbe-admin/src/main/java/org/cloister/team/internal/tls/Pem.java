package org.cloister.team.internal.tls;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.util.encoders.DecoderException;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.bouncycastle.util.io.pem.PemWriter;
import org.cloister.team.internal.model.Credential;

/** Certificates and keys as text. */
public final class Pem {
    private static final String CERTIFICATE = "CERTIFICATE";
    private static final String KEY = "PRIVATE KEY";

    private Pem() {}

    public static String encode(X509Certificate certificate) throws IOException {
        return block(CERTIFICATE, Der.of(certificate));
    }

    /** The certificate, the authority's and the unencrypted key, in one file. */
    public static byte[] encode(Credential credential) throws IOException {
        String key = block(KEY, Der.keyOf(credential).getEncoded());
        return (encode(credential.certificate()) + encode(credential.authority()) + key).getBytes(US_ASCII);
    }

    /** Empty unless the file has two certificates, and the key of the first. An editor's byte order mark does no harm. */
    public static Optional<Credential> decode(byte[] file) {
        List<X509Certificate> chain = new ArrayList<>();
        PrivateKey key = null;
        String text = new String(file, UTF_8).replace("\uFEFF", "");
        try (PemReader reader = new PemReader(new StringReader(text))) {
            for (PemObject block = reader.readPemObject(); block != null; block = reader.readPemObject()) {
                if (block.getType().equals(KEY)) {
                    key = Der.privateKey(block.getContent());
                } else {
                    chain.add(Der.certificate(block.getContent()));
                }
            }
            return key != null && chain.size() == 2 && isKeyOf(chain.getFirst(), key)
                    ? Optional.of(new Credential(key, chain.getFirst(), chain.getLast()))
                    : Optional.empty();
        } catch (IOException | GeneralSecurityException | DecoderException _) {
            return Optional.empty();
        }
    }

    /** With any other key a server would start, and then fail every handshake. */
    private static boolean isKeyOf(X509Certificate certificate, PrivateKey key) throws GeneralSecurityException {
        Signature signature = Signature.getInstance("SHA256withECDSA");
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        return signature.verify(signed);
    }

    private static String block(String type, byte[] content) throws IOException {
        StringWriter text = new StringWriter();
        try (PemWriter writer = new PemWriter(text)) {
            writer.writeObject(new PemObject(type, content));
        }
        return text.toString();
    }
}
