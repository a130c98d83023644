package org.cloister.crypto.internal.cryptor;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URL;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.cryptomator.cryptofs.CryptoFileSystemProperties;
import org.cryptomator.cryptolib.api.Cryptor;
import org.cryptomator.cryptolib.api.CryptorProvider;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;
import org.cryptomator.cryptolib.api.FileContentCryptor;
import org.cryptomator.cryptolib.api.FileHeaderCryptor;
import org.cryptomator.cryptolib.api.FileNameCryptor;
import org.cryptomator.cryptolib.api.Masterkey;
import org.cryptomator.cryptolib.common.DestroyableSecretKey;

/**
 * Puts an {@link SgxCryptor} inside unmodified CryptoFS.
 *
 * <p>CryptoFS's ciphers are an enum, and it finds each one's provider through the thread's context class loader. For the
 * length of one call that loader lists {@link Provider} alone, and the cryptor travels inside the master key. This works
 * on the class path only.
 */
public final class CryptoFsPlug {
    private static final String SERVICE = "META-INF/services/" + CryptorProvider.class.getName();

    private CryptoFsPlug() {}

    /** A call that initializes or opens a CryptoFS with these properties. */
    @FunctionalInterface
    public interface Call<T> {
        T with(CryptoFileSystemProperties.Builder properties) throws IOException;
    }

    /** The cryptor stays the caller's: CryptoFS cannot destroy it. */
    public static <T> T call(SgxCryptor cryptor, Call<T> call) throws IOException {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(new OnlyOurProvider());
        try {
            return call.with(CryptoFileSystemProperties.cryptoFileSystemProperties()
                    .withCipherCombo(Scheme.SIV_GCM)
                    .withKeyLoader(keyId -> new Carrier(cryptor)));
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    /** Public for {@link java.util.ServiceLoader} alone. */
    public static final class Provider implements CryptorProvider {
        @Override
        public Scheme scheme() {
            return Scheme.SIV_GCM;
        }

        @Override
        public Cryptor provide(Masterkey key, SecureRandom random) {
            return new Lent((Carrier) key);
        }
    }

    private static final class OnlyOurProvider extends ClassLoader {
        OnlyOurProvider() {
            super(CryptoFsPlug.class.getClassLoader());
        }

        @Override
        public Enumeration<URL> getResources(String name) throws IOException {
            return name.equals(SERVICE)
                    ? Collections.enumeration(List.of(requireNonNull(CryptoFsPlug.class.getResource("provider.txt"))))
                    : super.getResources(name);
        }
    }

    /** Should it ever reach a stock provider, that fails instead of sealing contents under the name key. */
    @SuppressWarnings("serial")
    private static final class Carrier extends Masterkey {
        private final SgxCryptor cryptor;

        Carrier(SgxCryptor cryptor) {
            super(cryptor.nameKey().getEncoded());
            this.cryptor = cryptor;
        }

        @Override
        public Masterkey copy() {
            return new Carrier(cryptor);
        }

        @Override
        public DestroyableSecretKey getEncKey() {
            throw new IllegalStateException("an sgx vault reached a stock cryptor");
        }

        @Override
        public DestroyableSecretKey getMacKey() {
            throw new IllegalStateException("an sgx vault reached a stock cryptor");
        }
    }

    private record Lent(Carrier key) implements Cryptor {
        @Override
        public FileContentCryptor fileContentCryptor() {
            return key.cryptor.fileContentCryptor();
        }

        @Override
        public FileHeaderCryptor fileHeaderCryptor() {
            return key.cryptor.fileHeaderCryptor();
        }

        @Override
        public FileNameCryptor fileNameCryptor() {
            return key.cryptor.fileNameCryptor();
        }

        @Override
        public void destroy() {
            key.destroy();
        }

        @Override
        public boolean isDestroyed() {
            return key.isDestroyed();
        }
    }
}
