package org.cloister.vault.internal.usecase;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.acl.Members;
import org.cloister.vault.internal.acl.RuledVault;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.protect.Scribe;
import org.cloister.vault.internal.usecase.acl.AccessControl;
import org.cloister.vault.internal.usecase.files.VaultFiles;
import org.jspecify.annotations.Nullable;

/** An unlocked vault. Closing locks it, and wipes its keys. */
public final class OpenVault implements Closeable {
    private final RuledVault ruled;
    private final VaultFileSystem fileSystem;
    private final @Nullable UnlockedKeyring keyring;

    OpenVault(VaultFileSystem fileSystem, @Nullable UnlockedKeyring keyring) throws IOException {
        this.ruled = RuledVault.of(fileSystem);
        this.fileSystem = ruled.files();
        this.keyring = keyring;
    }

    /** The vault's cleartext, for {@link java.nio.file.Files} and channels. */
    public FileSystem fileSystem() {
        return fileSystem;
    }

    /** Copying, listing and the like, for as long as the vault is open. */
    public VaultFiles files() {
        return new VaultFiles(fileSystem);
    }

    /** The permissions that a server enforces, with the groups of this team. */
    public AccessControl accessControl(TeamView team) {
        return new AccessControl(ruled, new Members(team.known()), keyring == null ? null : keyring::nameOfContents);
    }

    /** Looks for news of the vault's keys and teams. Gives the reason, if there is one, why they let nothing be written. */
    public Optional<CloisterException> poll() throws IOException {
        Optional<CloisterException> obstacle =
                keyring == null ? Optional.empty() : keyring.keyring().poll();
        Optional<Scribe> scribe = fileSystem.scribe();
        return obstacle.isPresent() || scribe.isEmpty()
                ? obstacle
                : scribe.get().ledger().obstacle();
    }

    /** Why its user may only read, as of the last poll: a policy lets them in, and no group does. */
    public Optional<CloisterException> restriction() {
        return keyring == null ? Optional.empty() : keyring.keyring().restriction();
    }

    @Override
    public void close() throws IOException {
        try (keyring) {
            fileSystem.close();
        }
    }
}
