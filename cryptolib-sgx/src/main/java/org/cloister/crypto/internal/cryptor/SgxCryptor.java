package org.cloister.crypto.internal.cryptor;

import java.security.SecureRandom;
import org.cloister.crypto.Engine;
import org.cryptomator.cryptolib.api.Cryptor;
import org.cryptomator.cryptolib.api.CryptorProvider;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;
import org.cryptomator.cryptolib.api.FileContentCryptor;
import org.cryptomator.cryptolib.api.FileHeaderCryptor;
import org.cryptomator.cryptolib.api.FileNameCryptor;
import org.cryptomator.cryptolib.api.Masterkey;

/**
 * The {@code sgx} mode as a CryptoLib {@link Cryptor}: names by stock AES-SIV under the name key, contents in the
 * engine. {@link CryptoFsPlug} puts it inside unmodified CryptoFS.
 *
 * <p>CryptoLib's interfaces take one chunk a call and cannot rewrite a header, so through them a stale file can only be
 * refused and a cut one is not noticed. {@link #contents} has neither limit.
 */
public final class SgxCryptor implements Cryptor {
    private final Masterkey nameKey;
    private final Cryptor stock;
    private final ContentCipher contents;
    private final ChunkByChunk chunkByChunk;

    /** Takes a copy of the 64-byte name key. The engine and the epochs stay the caller's, and must outlive this. */
    public SgxCryptor(Engine engine, Epochs epochs, byte[] nameKey) {
        this.nameKey = new Masterkey(nameKey);
        this.stock = CryptorProvider.forScheme(Scheme.SIV_GCM).provide(this.nameKey, new SecureRandom());
        this.contents = new SgxCipher(engine, epochs, StockCipher.legacy(stock));
        this.chunkByChunk = new ChunkByChunk(contents);
    }

    public ContentCipher contents() {
        return contents;
    }

    @Override
    public FileContentCryptor fileContentCryptor() {
        return chunkByChunk;
    }

    @Override
    public FileHeaderCryptor fileHeaderCryptor() {
        return chunkByChunk;
    }

    @Override
    public FileNameCryptor fileNameCryptor() {
        return stock.fileNameCryptor();
    }

    Masterkey nameKey() {
        return nameKey;
    }

    /** Wipes the name key. */
    @Override
    public void destroy() {
        stock.destroy();
    }

    @Override
    public boolean isDestroyed() {
        return stock.isDestroyed();
    }
}
