package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.CharBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.cryptomator.integrations.keychain.KeychainAccessException;
import org.cryptomator.integrations.keychain.KeychainAccessProvider;

/**
 * Passwords of listed vaults in the system's keychain, which holds none unless asked to. Any call may prompt. A provider
 * may let D-Bus's unchecked exceptions through, and these count as the keychain's refusal.
 */
public final class Keychain {
    private final Workspace workspace;

    Keychain(Workspace workspace) {
        this.workspace = workspace;
    }

    public boolean isAvailable() {
        return SystemKeychain.FOUND.isPresent();
    }

    /** The password stays the caller's. */
    public void remember(Path folder, Password password) throws IOException {
        String name = workspace.vaultList().get(folder).name();
        try {
            provider().storePassphrase(keyOf(folder), name, CharBuffer.wrap(password.exposeChars()));
        } catch (KeychainAccessException | RuntimeException e) {
            throw new IOException("The system keychain did not take the password. Unlock it, and try again.", e);
        }
        workspace.vaultList().change(folder, vault -> vault.withInKeychain(true));
    }

    /** Empty unless the password was remembered and the keychain hands it over. The caller closes it. */
    public Optional<Password> recall(Path folder) throws IOException {
        if (!workspace.vaultList().get(folder).inKeychain()) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(provider().loadPassphrase(keyOf(folder))).map(chars -> {
                Password password = new Password(chars);
                Arrays.fill(chars, '\0');
                return password;
            });
        } catch (KeychainAccessException | RuntimeException _) {
            return Optional.empty();
        }
    }

    /** The password is not used again. If the keychain will not delete it, a notice says so. */
    public void forget(Path folder) throws IOException {
        if (workspace.vaultList().get(folder).inKeychain()) {
            try {
                provider().deletePassphrase(keyOf(folder));
            } catch (KeychainAccessException | RuntimeException _) {
                workspace.user().notice("The system keychain did not delete the vault's password. Delete it there.");
            }
            workspace.vaultList().change(folder, vault -> vault.withInKeychain(false));
        }
    }

    private static KeychainAccessProvider provider() throws KeychainAccessException {
        return SystemKeychain.FOUND.orElseThrow(() -> new KeychainAccessException("there is no keychain"));
    }

    private static String keyOf(Path folder) {
        return "cloister:" + folder;
    }

    private static final class SystemKeychain {
        static final Optional<KeychainAccessProvider> FOUND =
                KeychainAccessProvider.get().findFirst();
    }
}
