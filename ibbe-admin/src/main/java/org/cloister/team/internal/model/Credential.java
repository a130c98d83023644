package org.cloister.team.internal.model;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** All that one end of a TLS connection needs. */
public record Credential(PrivateKey key, X509Certificate certificate, X509Certificate authority) {
    /** The certificate's serial number, as {@link TlsCertificate} has it. */
    public String serial() {
        return certificate.getSerialNumber().toString(16);
    }

    /** Presents this certificate, and trusts the authority that came with it. */
    public SSLContext sslContext() throws IOException {
        return sslContext(List.of(authority));
    }

    /** Presents this certificate, and trusts these authorities and no other. */
    public SSLContext sslContext(Collection<X509Certificate> trusted) throws IOException {
        try {
            char[] none = {};
            KeyStore own = emptyStore();
            own.setKeyEntry("own", key, none, new X509Certificate[] {certificate, authority});
            KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
            keys.init(own, none);

            KeyStore anchors = emptyStore();
            for (X509Certificate anchor : trusted) {
                anchors.setCertificateEntry(anchor.getSerialNumber().toString(), anchor);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(anchors);

            SSLContext context = SSLContext.getInstance("TLSv1.3");
            context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException("TLS could not be set up: " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return "the credential " + serial();
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }
}
