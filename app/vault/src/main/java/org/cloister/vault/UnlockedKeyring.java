package org.cloister.vault;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.cryptor.SgxCryptor;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.vault.internal.fs.SgxLayout;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.keyring.Holder;
import org.cloister.vault.internal.keyring.Keyring;
import org.cloister.vault.internal.keyring.OwnerHolder;
import org.cloister.vault.internal.keyring.Ownership;
import org.cloister.vault.internal.keyring.Passwords;
import org.cloister.vault.internal.v1.KeyFile;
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
            if (!sharesFolderWithV1()) {
                SgxLayout.claim(folder, keyring.nameKey().expose(), shorteningThreshold());
            }
            new Passwords(keyring.place().storage(), keyring.place().vault()).deleteReplaced();
        }
    }

    /** Whether the folder has the key file of a {@code v1} vault that this one was not converted from. */
    boolean sharesFolderWithV1() throws IOException {
        if (keyring.allowsLegacyFiles() || !Files.exists(folder.resolve(KeyFile.NAME))) {
            return false;
        }
        // A retired key that is not named by this vault's id is a master key.
        for (byte[] retired : new Generations(workspace, folder, null)
                .retiredFolder()
                .readAll(new ArrayList<>())
                .values()) {
            if (Fields.of(Kind.RETIRED_KEY, retired).bytes(1).length != Id.BYTES) {
                return false;
            }
        }
        return true;
    }

    /** A hash under the fresh epoch's key, so a removed member can neither confirm a guess nor see an upload repeat (R12). */
    Id nameOfContents(byte[] sha256) throws IOException {
        return Id.of(workspace.engine().commit(keyring.forWriting().key(), Context.of("contents-name", sha256)));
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
