package org.cloister.vault.internal.fs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.FolderWatch;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.v1.ConfigFile;

/**
 * Stops writes to an open {@code v1} vault once another machine has shared it or given it new keys. Its master key is then
 * known to members, who keep it when they are removed, or to a former owner (R12, R14). They can put the old files back,
 * so the first sign settles it.
 */
final class SameKeys {
    private final Path config;
    private final FolderWatch keyring;
    private final Optional<String> configId;
    private byte[] lastBytes = {};
    private Optional<String> lastId = Optional.empty();
    private boolean hasChanged;

    SameKeys(Path vault) throws IOException {
        this.config = vault.resolve(ConfigFile.NAME);
        this.keyring = new FolderWatch(KeyringFolder.ofVault(vault).path());
        this.configId = readConfigId();
    }

    synchronized void check() throws IOException {
        if (!hasChanged) {
            // A sync client may take the config away for a moment while it replaces it.
            Optional<String> now = readConfigId();
            hasChanged = keyring.hasChanged() || (now.isPresent() && !now.equals(configId));
        }
        if (hasChanged) {
            throw CloisterException.noAccess(
                    "This vault has been converted or given new keys since it was unlocked. Unlock it again.");
        }
    }

    /** Reads it every time, but parses it only when it differs. */
    private Optional<String> readConfigId() throws IOException {
        byte[] bytes = ConfigFile.bytesOf(config);
        if (!Arrays.equals(bytes, lastBytes)) {
            lastId = ConfigFile.parse(bytes).map(ConfigFile::allegedId);
            lastBytes = bytes;
        }
        return lastId;
    }
}
