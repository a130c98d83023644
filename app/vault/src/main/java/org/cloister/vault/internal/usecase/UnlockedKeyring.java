package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.cryptor.SgxCryptor;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.fs.SgxLayout;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.fs.VaultFileSystems;
import org.cloister.vault.internal.keyring.Era;
import org.cloister.vault.internal.keyring.Holder;
import org.cloister.vault.internal.keyring.Keyring;
import org.cloister.vault.internal.keyring.OwnerHolder;
import org.cloister.vault.internal.keyring.Ownership;
import org.cloister.vault.internal.keyring.Passwords;
import org.cloister.vault.internal.protect.Ledger;
import org.cloister.vault.internal.protect.Scribe;
import org.cloister.vault.internal.protect.Site;
import org.cloister.vault.internal.protect.TpmCounter;
import org.cloister.vault.internal.rekey.RootKey;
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
        return new Generations(workspace, folder, null)
                .retiredFolder().readAll(new ArrayList<>()).values().stream().noneMatch(RootKey::claimsToRetireMaster);
    }

    /** A hash under the fresh epoch's key, so a removed member can neither confirm a guess nor see an upload repeat (R12). */
    Id nameOfContents(byte[] sha256) throws IOException {
        return Id.of(workspace.engine().commit(keyring.forWriting().key(), Context.of("contents-name", sha256)));
    }

    /** Only for a keyring that its owner has unlocked. */
    Ownership ownership() {
        return new Ownership(keyring, (OwnerHolder) holder, workspace.clock());
    }

    /** Refuses a protected vault that has been rolled back. */
    VaultFileSystem openFiles(@Nullable CloisterException readOnlyBecause) throws IOException {
        Scribe scribe = keyring.era().isEmpty()
                ? null
                : new Scribe(ledgerOf(keyring.era().get()));
        // Keys that are not the vault's own yet must leave its TPM alone, and retired ones have no ledger left.
        if (scribe != null && !keyring.place().seen().equals(keyring.place().storage())) {
            try {
                scribe.unlock();
            } catch (CloisterException e) {
                // A ledger of a newer format comes with a list of one, and does not open as this one would.
                throw keyring.obstacle()
                        .filter(why -> why.reason() == CloisterException.Reason.UNSUPPORTED)
                        .orElse(e);
            }
        }
        return VaultFileSystems.openSgx(folder, cryptor(), shorteningThreshold(), scribe, readOnlyBecause);
    }

    /** Whatever storage holds, for reading. */
    VaultFileSystem openUnguarded() throws IOException {
        return VaultFileSystems.openSgx(
                folder, cryptor(), shorteningThreshold(), CloisterException.invalidInput("This view is read-only."));
    }

    Site siteOf(Era era) {
        Id vault = keyring.place().vault().id();
        return new Site(folder, vault, era.id(), workspace.profile().anchorsOf(vault));
    }

    Ledger ledgerOf(Era era) {
        return new Ledger(
                siteOf(era),
                keyring.nameKey().expose(),
                !keyring.list().grants().isEmpty());
    }

    /** The counter that this profile holds a protected vault against, if it was told of a TPM. */
    Optional<TpmCounter> tpmCounter() throws IOException {
        Optional<String> tcti = keyring.era().isEmpty()
                ? Optional.empty()
                : siteOf(keyring.era().get()).tpm();
        return tcti.isEmpty()
                ? Optional.empty()
                : Optional.of(new TpmCounter(tcti.get(), keyring.place().vault().id()));
    }

    @Override
    public void close() {
        keyring.close();
        holder.close();
    }
}
