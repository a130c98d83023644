package org.cloister.vault.internal.fs;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.internal.cryptor.CryptoFsPlug;
import org.cloister.crypto.internal.cryptor.SgxCryptor;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.v1.ConfigFile;
import org.cloister.vault.internal.v1.KeyFile;
import org.cryptomator.cryptofs.VaultConfig;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;

/** What an {@code sgx} vault has besides its keyring: the root folder, and a config that keeps Cryptomator out. */
public final class SgxLayout {
    private SgxLayout() {}

    /** Makes the root folder of a new vault, and returns its config. The cryptor stays the caller's. */
    public static byte[] initialize(Path dir, SgxCryptor cryptor, int shorteningThreshold) throws IOException {
        return CryptoFsPlug.call(
                cryptor,
                properties -> ConfigFile.initialize(
                        dir, properties.withShorteningThreshold(shorteningThreshold), ConfigFile.SGX_KEY_ID));
    }

    /**
     * Ends a conversion: replaces the config by ours, then deletes the {@code v1} key file and the copies of both. Call
     * it only once the keyring holds the name key. It writes nothing if nothing is left to do.
     */
    public static void claim(Path dir, byte[] nameKey, int shorteningThreshold) throws IOException {
        if (!isClaimed(dir)) {
            String token = VaultConfig.createNew()
                    .cipherCombo(Scheme.SIV_GCM)
                    .shorteningThreshold(shorteningThreshold)
                    .build()
                    .toToken(ConfigFile.SGX_KEY_ID, nameKey);
            DurableFiles.replace(dir.resolve(ConfigFile.NAME), token.getBytes(US_ASCII));
        }
        List<Path> leftovers = new ArrayList<>(KeyFile.spareCopies(dir, nameKey));
        if (Files.exists(dir.resolve(KeyFile.NAME), NOFOLLOW_LINKS)) {
            leftovers.add(dir.resolve(KeyFile.NAME));
        }
        for (Path leftover : leftovers) {
            Disk.deleteTree(leftover);
            DurableFiles.syncFolder(dir);
        }
    }

    /** Whether the config has our key id. Anyone who can write to storage can make this true or false. */
    public static boolean isClaimed(Path dir) throws IOException {
        return Files.isDirectory(dir)
                && ConfigFile.read(dir.resolve(ConfigFile.NAME))
                        .filter(config -> config.allegedKeyId().equals(ConfigFile.SGX_KEY_ID))
                        .isPresent();
    }
}
