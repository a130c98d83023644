package org.cloister.vault;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.cryptor.SgxCryptor;
import org.cloister.vault.internal.fs.SgxLayout;
import org.cloister.vault.internal.keyring.Grant;
import org.cloister.vault.internal.keyring.Holder;
import org.cloister.vault.internal.keyring.Keyring;
import org.cloister.vault.internal.keyring.OwnerHolder;
import org.cloister.vault.internal.keyring.Ownership;

/** An {@code sgx} vault's keyring together with whoever unlocked it. */
record UnlockedKeyring(Workspace workspace, Path folder, Keyring keyring, Holder holder) implements AutoCloseable {
    SgxCryptor cryptor() throws CloisterException {
        return new SgxCryptor(workspace.engine(), keyring, keyring.nameKey().expose());
    }

    int shorteningThreshold() {
        return keyring.list().settings().shorteningThreshold();
    }

    /** Gets a fresh epoch. An owner also ends a conversion that was cut short; a mere member's word is not enough. */
    void prepareToWrite() throws IOException {
        keyring.forWriting();
        if (holder instanceof OwnerHolder) {
            SgxLayout.claim(folder, keyring.nameKey().expose(), shorteningThreshold());
        }
    }

    /** For an owner. Returns false if nothing changed. */
    boolean changeGrants(UnaryOperator<List<Grant>> change) throws IOException {
        return Ownership.changeGrants(
                workspace.engine(),
                keyring,
                (OwnerHolder) holder,
                change,
                workspace.clock().instant());
    }

    @Override
    public void close() {
        keyring.close();
        holder.close();
    }
}
