package org.cloister.vault.internal.usecase;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.fs.VaultFileSystems;
import org.cloister.vault.internal.keyring.AccessList.Phase;
import org.cloister.vault.internal.protect.Site;
import org.cloister.vault.internal.rekey.RootKey;
import org.cloister.vault.internal.v1.V1Vault;

/**
 * A vault's files under one root key, as its owner has them: the present key, the next or a retired one.
 *
 * @param keyring present in the {@code sgx} mode
 */
record Generation(RootKey key, Optional<UnlockedKeyring> keyring, VaultFileSystem files) implements Closeable {
    /** Takes over the key. */
    static Generation of(RootKey.Master key, Path folder) throws IOException {
        try (V1Vault.Unlocked unlocked = key.unlocked()) {
            return new Generation(key, Optional.empty(), VaultFileSystems.openStock(folder, unlocked, null));
        }
    }

    /** Takes over the key and the keyring. */
    static Generation of(RootKey.Owner key, UnlockedKeyring keyring) throws IOException {
        try {
            return new Generation(key, Optional.of(keyring), keyring.openFiles(null));
        } catch (IOException e) {
            keyring.close();
            key.close();
            throw e;
        }
    }

    VaultMode mode() {
        return keyring.isPresent() ? VaultMode.SGX : VaultMode.V1;
    }

    /** The root's content folder, which the name key decides. */
    Path root() {
        return new ContentFolders(files).locate("");
    }

    int shorteningThreshold() {
        return key instanceof RootKey.Master master
                ? master.shorteningThreshold()
                : keyring.orElseThrow().shorteningThreshold();
    }

    /** Has a TPM refuse the half-built tree, and deletes what protected the vault under other keys. */
    void takeOverProtection(Path folder) throws IOException {
        Optional<Site> own =
                keyring.flatMap(unlocked -> unlocked.keyring().era().map(unlocked::siteOf));
        if (own.isPresent()) {
            files.scribe().orElseThrow().tick();
            own.get().deleteOthers();
        } else {
            Disk.deleteTree(folder.resolve(Site.FOLDER));
        }
    }

    /** Stops or resumes everyone's writing. A {@code v1} vault has no way to. */
    void enter(Phase phase) throws IOException {
        if (keyring.isPresent()) {
            keyring.get().ownership().enter(phase);
        }
    }

    @Override
    public void close() throws IOException {
        try (key) {
            try {
                files.close();
            } finally {
                keyring.ifPresent(UnlockedKeyring::close);
            }
        }
    }
}
