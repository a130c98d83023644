package org.cloister.vault.internal.fs;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.cryptor.SgxCryptor;
import org.cloister.crypto.internal.cryptor.StockCipher;
import org.cloister.vault.internal.protect.Scribe;
import org.cloister.vault.internal.v1.V1Vault;
import org.cryptomator.cryptofs.VaultConfig;
import org.cryptomator.cryptolib.api.Cryptor;
import org.cryptomator.cryptolib.api.CryptorProvider;
import org.cryptomator.cryptolib.api.Masterkey;
import org.jspecify.annotations.Nullable;

/** Opens a vault's file system, given the keys of its mode. */
public final class VaultFileSystems {
    private VaultFileSystems() {}

    /**
     * Takes a copy of the key, and its cipher and threshold from the config that the key verifies.
     *
     * @param readOnlyBecause if given, every change is refused with this reason and message
     */
    public static VaultFileSystem openV1(Path dir, Masterkey key, @Nullable CloisterException readOnlyBecause)
            throws IOException {
        VaultConfig config = V1Vault.verifiedConfig(dir, key);
        Cryptor cryptor = CryptorProvider.forScheme(config.getCipherCombo()).provide(key.copy(), new SecureRandom());
        return new VaultFileSystem(
                dir,
                cryptor,
                new StockCipher(cryptor, new SameKeys(dir)::check),
                config.getShorteningThreshold(),
                null,
                readOnlyBecause);
    }

    /** As {@link #openV1}, for keys whose files are not the folder's own: those of format 7, future ones or past ones. */
    public static VaultFileSystem openStock(
            Path dir, V1Vault.Unlocked keys, @Nullable CloisterException readOnlyBecause) throws IOException {
        Cryptor cryptor =
                CryptorProvider.forScheme(keys.cipher()).provide(keys.key().copy(), new SecureRandom());
        return new VaultFileSystem(
                dir, cryptor, new StockCipher(cryptor, () -> {}), keys.shorteningThreshold(), null, readOnlyBecause);
    }

    /**
     * Takes over the cryptor, and destroys it on closing. Close this before the keyring and the engine. It never reads
     * {@code vault.cryptomator}.
     *
     * @param readOnlyBecause if given, every change is refused with this reason and message
     */
    public static VaultFileSystem openSgx(
            Path dir, SgxCryptor cryptor, int shorteningThreshold, @Nullable CloisterException readOnlyBecause)
            throws IOException {
        return openSgx(dir, cryptor, shorteningThreshold, null, readOnlyBecause);
    }

    /** The same, for a vault that may be protected: then everything is held against the scribe's ledger. */
    public static VaultFileSystem openSgx(
            Path dir,
            SgxCryptor cryptor,
            int shorteningThreshold,
            @Nullable Scribe scribe,
            @Nullable CloisterException readOnlyBecause)
            throws IOException {
        return new VaultFileSystem(
                dir.toRealPath(), cryptor, cryptor.contents(), shorteningThreshold, scribe, readOnlyBecause);
    }
}
