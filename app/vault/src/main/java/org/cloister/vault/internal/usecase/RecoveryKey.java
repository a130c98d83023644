package org.cloister.vault.internal.usecase;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.storage.OwnerOnly;
import org.cloister.vault.internal.disk.Synced;
import org.cloister.vault.internal.password.RecoveryText;
import org.cloister.vault.internal.password.SecretBytes;

/**
 * The key that a vault's password protects, in a form for paper: an {@code sgx} vault's owner key, or a {@code v1}
 * vault's master key. Closing wipes its bytes. Its text is a {@code String}, which cannot be wiped.
 */
public final class RecoveryKey implements AutoCloseable {
    private final SecretBytes secret;

    /** Takes a copy. */
    RecoveryKey(byte[] key) {
        this(new SecretBytes(key.clone()));
    }

    private RecoveryKey(SecretBytes secret) {
        this.secret = secret;
    }

    /** Finds the key in what someone has typed or saved. A refusal repeats none of it. */
    public static RecoveryKey parse(CharSequence text) throws CloisterException {
        return new RecoveryKey(RecoveryText.parse(text));
    }

    /** One line, to be shown to the vault's owner and to nobody else. */
    public String exposeText() {
        return RecoveryText.format(secret.expose());
    }

    /** Writes it to a file that only its user can read, in place of any that is there. */
    public void saveTo(Path file) throws IOException {
        Synced.requireOutside(file);
        OwnerOnly.replace(file, (exposeText() + "\n").getBytes(UTF_8));
    }

    VaultMode mode() {
        return secret.expose().length == Key.BYTES ? VaultMode.SGX : VaultMode.V1;
    }

    SecretBytes secret() {
        return secret;
    }

    @Override
    public void close() {
        secret.close();
    }
}
