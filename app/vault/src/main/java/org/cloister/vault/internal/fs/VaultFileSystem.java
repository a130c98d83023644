package org.cloister.vault.internal.fs;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.cryptor.SgxCryptor;
import org.cryptomator.cryptolib.api.Masterkey;
import org.jspecify.annotations.Nullable;

/** An unlocked vault of either mode, as a {@code java.nio} file system. So far only its entry points are fixed. */
public abstract class VaultFileSystem extends FileSystem {
    /** Takes a copy of the key. */
    public static VaultFileSystem openV1(Path dir, Masterkey key, @Nullable CloisterException readOnlyBecause)
            throws IOException {
        throw CloisterException.unsupported("This build cannot open a vault's files.");
    }

    /** Takes over the cryptor, and destroys it on closing. Close this before the keyring and the engine. */
    public static VaultFileSystem openSgx(
            Path dir, SgxCryptor cryptor, int shorteningThreshold, @Nullable CloisterException readOnlyBecause)
            throws IOException {
        throw CloisterException.unsupported("This build cannot open a vault's files.");
    }
}
