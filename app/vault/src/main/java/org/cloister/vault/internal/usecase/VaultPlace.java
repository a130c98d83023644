package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.fs.SgxLayout;
import org.cloister.vault.internal.keyring.AccessList;
import org.cloister.vault.internal.keyring.AccessList.Phase;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.keyring.VaultKey;
import org.cloister.vault.internal.protect.Site;
import org.cloister.vault.internal.rekey.NextKeys;
import org.cloister.vault.internal.v1.NewVault;
import org.cloister.vault.internal.v1.V1Vault;

/**
 * Which vault a folder holds, by what storage alleges and what the profile has pinned there (R5). It needs no key.
 *
 * <p>It reads the access lists once, so make a new one after changing them.
 */
final class VaultPlace {
    static final List<String> OWN_FOLDERS =
            List.of("d", KeyringFolder.NAME, "next-keys", "retired-keys", "set-aside", Site.FOLDER);

    private final Workspace workspace;
    private final Path folder;
    private final KeyringFolder storage;
    /** What storage alleged when this was made. Empty if no list could be read. */
    private final List<AccessList> alleged;

    private final Optional<Id> pinned;
    /** The last list of a vault that its owner has converted back. That frees its place. */
    private final Optional<AccessList> ended;

    VaultPlace(Workspace workspace, Path folder) throws IOException {
        for (String name : OWN_FOLDERS) {
            DurableFiles.requireNoLink(folder.resolve(name));
        }
        this.workspace = workspace;
        this.folder = folder;
        this.storage = KeyringFolder.ofVault(folder);
        Optional<Id> pin = workspace.profile().places().vaultAt(folder);
        this.alleged = readableVaults();
        this.ended = alleged.stream()
                .filter(list -> list.phase() == Phase.ENDED)
                .filter(list ->
                        pin.orElse(list.vault().id()).equals(list.vault().id()))
                .findFirst();
        this.pinned = ended.isPresent() ? Optional.empty() : pin;
    }

    /** The mode that storage alleges, unless the profile knows better. */
    VaultMode mode() throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new NoSuchFileException(
                    folder.toString(), null, "there is no vault here. " + Bearings.towardsVault(folder));
        }
        if (NewVault.isUnfinished(folder)) {
            throw CloisterException.invalidInput("The vault in " + folder + " was never finished, and holds no files."
                    + " Unless it is being made right now, run `cloister create` again.");
        }
        if (ended.isPresent() && liveAmong(alleged).isEmpty()) {
            return VaultMode.V1;
        }
        if (!alleged.isEmpty() || storage.hasList() || SgxLayout.isClaimed(folder)) {
            return VaultMode.SGX;
        }
        if (V1Vault.isVault(folder)) {
            if (pinned.isPresent()) {
                // Its keys may be those from before a conversion, which every past member holds.
                throw replaced();
            }
            return VaultMode.V1;
        }
        if (pinned.isPresent() || Files.exists(storage.path()) || Files.exists(folder.resolve("d"))) {
            throw CloisterException.syncing(
                    "The vault in " + folder + " has not arrived whole. Let it finish syncing, then try again.");
        }
        throw CloisterException.invalidInput(folder + " is not a vault. " + Bearings.towardsVault(folder) + ".");
    }

    /** The highest list of each vault that may be opened here. */
    List<AccessList> candidates() throws IOException {
        if (pinned.isEmpty()) {
            // Reading again tells why there is none.
            return liveAmong(alleged.isEmpty() ? storage.allegedVaults(workspace.profile()::seenOf) : alleged);
        }
        List<AccessList> inStorage = liveAmong(alleged);
        List<AccessList> ours = inStorage.stream()
                .filter(list -> list.vault().id().equals(pinned.get()))
                .toList();
        if (ours.isEmpty() && !inStorage.isEmpty()) {
            throw replaced();
        }
        if (ours.size() < inStorage.size()) {
            workspace.user().notice("Another vault's keys have appeared in " + folder + ". They are ignored here.");
        }
        KeyringFolder seen = workspace.profile().seenOf(pinned.get());
        return ours.isEmpty() ? (seen.hasList() ? seen : storage).allegedVaults(workspace.profile()::seenOf) : ours;
    }

    /** Where a {@code v1} vault's key file and config are: in its folder, unless a crash fell between installing the two. */
    Path v1KeyFolder() throws IOException {
        NextKeys next = new NextKeys(folder);
        return next.isHalfInstalled(ended.isPresent()) ? next.path() : folder;
    }

    boolean isPinned() {
        return pinned.isPresent();
    }

    /** Why a member cannot open it, if its owner has converted it back. */
    Optional<CloisterException> ending() {
        return ended.map(AccessList::ended);
    }

    /** From now on no other vault opens here. */
    void pin(VaultKey vault) {
        if (pinned.equals(Optional.of(vault.id()))) {
            return;
        }
        try {
            workspace.profile().places().pin(folder, vault.id());
        } catch (IOException e) {
            workspace
                    .user()
                    .notice("The profile in " + workspace.home() + " could not note this vault, so it would not"
                            + " notice if another took its place. Free some space, or make that folder writable.");
        }
    }

    /** Otherwise a vault that someone shares in its place would open, as a member's, without a question. */
    void noteV1() {
        try {
            if (!workspace.profile().places().isKnown(folder)) {
                workspace.profile().create();
                workspace.profile().places().pin(folder, null);
            }
        } catch (IOException _) {
            // A v1 vault must open without a profile that can be written.
        }
    }

    /** With a pin, lists that cannot be read are left to the keyring, which still has the profile's copies. */
    private List<AccessList> readableVaults() throws IOException {
        try {
            return storage.allegedVaults(workspace.profile()::seenOf);
        } catch (CloisterException e) {
            return List.of();
        }
    }

    private static List<AccessList> liveAmong(List<AccessList> lists) {
        return lists.stream().filter(list -> list.phase() != Phase.ENDED).toList();
    }

    private CloisterException replaced() {
        return CloisterException.damaged("The vault in " + folder + " is not the one that this profile has opened there"
                + " before. If you know why it was replaced, run `cloister forget` on it; otherwise do not use it.");
    }
}
