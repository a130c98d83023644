package org.cloister.vault.internal.rekey;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.SgxLayout;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.v1.ConfigFile;
import org.cloister.vault.internal.v1.KeyFile;
import org.cloister.vault.internal.v1.V1Vault;

/**
 * The keys that a vault is moving to, under its new password: a keyring, or a {@code v1} key file and config. They wait
 * in a folder of their own, which is there from the start of the move to its very end.
 */
public record NextKeys(Path vault) {
    private static final int MAX_FILE_BYTES = 64 * 1024;

    public Path path() {
        return vault.resolve("next-keys");
    }

    public boolean exist() {
        return Files.isDirectory(path());
    }

    public KeyringFolder keyring() {
        return new KeyringFolder(path());
    }

    /** The keys that these replace, retired under them. It is written last, and ties the two together. */
    public RecordFolder retired() {
        return new RecordFolder(path(), "retired-");
    }

    /** Writes a master key's files here. They are returned too, since what storage holds later cannot be trusted. */
    public V1Vault.KeyFiles prepare(RootKey.Master key, char[] password) throws IOException {
        V1Vault.KeyFiles files;
        try (V1Vault.Unlocked unlocked = key.unlocked()) {
            files = V1Vault.keyFiles(unlocked, password);
        }
        // It could lead to another vault, whose key file this would replace.
        DurableFiles.requireNoLink(path());
        DurableFiles.createFolders(path());
        files.writeTo(path());
        return files;
    }

    /** Puts the key file in the vault's folder, and then the config. */
    public void install(V1Vault.KeyFiles files) throws IOException {
        DurableFiles.replace(vault.resolve(KeyFile.NAME), files.keyFile());
        DurableFiles.replace(vault.resolve(ConfigFile.NAME), files.config());
    }

    /**
     * Whether {@code v1} keys here have taken effect, and the vault's folder does not have both their files yet.
     *
     * @param sgxHasEnded whether the owner has signed the end of an {@code sgx} vault in this folder
     */
    public boolean isHalfInstalled(boolean sgxHasEnded) throws IOException {
        return Files.exists(path().resolve(KeyFile.NAME))
                && !isInstalled(ConfigFile.NAME)
                && (isInstalled(KeyFile.NAME) || (sgxHasEnded && SgxLayout.isClaimed(vault)));
    }

    public void delete() throws IOException {
        if (Files.isDirectory(path(), LinkOption.NOFOLLOW_LINKS)) {
            retired().delete(retired().list().keySet());
        }
        Disk.deleteTree(path());
        DurableFiles.syncFolder(vault);
    }

    private boolean isInstalled(String name) throws IOException {
        Optional<byte[]> next = read(path().resolve(name));
        return next.isPresent()
                && Arrays.equals(next.get(), read(vault.resolve(name)).orElse(null));
    }

    private static Optional<byte[]> read(Path file) throws IOException {
        return Files.exists(file) ? Disk.readSmall(file, MAX_FILE_BYTES) : Optional.empty();
    }
}
