package org.cloister.vault;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.cryptor.SgxCryptor;
import org.cloister.vault.internal.fs.SgxLayout;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.keyring.Holder;
import org.cloister.vault.internal.keyring.Keyring;
import org.cloister.vault.internal.keyring.OwnerHolder;
import org.cloister.vault.internal.keyring.Ownership;
import org.cloister.vault.internal.keyring.Passwords;
import org.jspecify.annotations.Nullable;

/** An {@code sgx} vault's keyring together with whoever unlocked it. */
record UnlockedKeyring(Workspace workspace, Path folder, Keyring keyring, Holder holder) implements AutoCloseable {
    SgxCryptor cryptor() throws CloisterException {
        return new SgxCryptor(workspace.engine(), keyring, keyring.nameKey().expose());
    }

    int shorteningThreshold() {
        return keyring.list().settings().shorteningThreshold();
    }

    /** Gets a fresh epoch. An owner also ends a conversion or a change of password that was cut short; a mere member's word is not enough. */
    void prepareToWrite() throws IOException {
        keyring.forWriting();
        if (holder instanceof OwnerHolder) {
            SgxLayout.claim(folder, keyring.nameKey().expose(), shorteningThreshold());
            new Passwords(keyring.place().storage(), keyring.place().vault()).deleteReplaced();
        }
    }

    /** Only for a keyring that its owner has unlocked. */
    Ownership ownership() {
        return new Ownership(keyring, (OwnerHolder) holder, workspace.clock());
    }

    VaultFileSystem openFiles(@Nullable CloisterException readOnlyBecause) throws IOException {
        return VaultFileSystem.openSgx(folder, cryptor(), shorteningThreshold(), readOnlyBecause);
    }

    @Override
    public void close() {
        keyring.close();
        holder.close();
    }
}
