package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.fs.SgxLayout;
import org.cloister.vault.internal.keyring.AccessList;
import org.cloister.vault.internal.keyring.AccessList.Phase;
import org.cloister.vault.internal.keyring.Grant;
import org.cloister.vault.internal.keyring.Holder;
import org.cloister.vault.internal.keyring.Keyring;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.keyring.Lineage;
import org.cloister.vault.internal.keyring.MemberHolder;
import org.cloister.vault.internal.keyring.NewKeyring;
import org.cloister.vault.internal.keyring.OwnerHolder;
import org.cloister.vault.internal.keyring.Passwords;
import org.cloister.vault.internal.keyring.VaultKey;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.profile.KnownTeams;
import org.cloister.vault.internal.protect.Site;
import org.cloister.vault.internal.rekey.NextKeys;
import org.cloister.vault.internal.v1.NewVault;
import org.cloister.vault.internal.v1.V1Vault;
import org.jspecify.annotations.Nullable;

/**
 * Decides which vault a folder holds, and whether to believe it (R5). At first a password vouches for a vault, or a
 * grant from a pinned team does. From then on its id is pinned to the folder, and no other vault opens there.
 *
 * <p>It reads the access lists once, so make a new one after changing them.
 */
final class Unlocker {
    /** Each vault that claims a folder can cost a password hash. */
    private static final int MAX_CLAIMANTS = 8;

    private static final List<String> OWN_FOLDERS =
            List.of("d", KeyringFolder.NAME, "next-keys", "retired-keys", "set-aside", Site.FOLDER);

    /** A vault, and its owner key. */
    record Owned(VaultKey vault, SecretBytes ownerKey) implements AutoCloseable {
        @Override
        public void close() {
            ownerKey.close();
        }
    }

    private final Workspace workspace;
    private final Path folder;
    private final KeyringFolder storage;
    private final KnownTeams teams;
    /** What storage alleged when this was made. Empty if no list could be read. */
    private final List<AccessList> alleged;

    private final Optional<Id> pinned;
    /** The last list of a vault that its owner has converted back. That frees its place. */
    private final Optional<AccessList> ended;

    Unlocker(Workspace workspace, Path folder, @Nullable Path teamFolder) throws IOException {
        for (String name : OWN_FOLDERS) {
            DurableFiles.requireNoLink(folder.resolve(name));
        }
        this.workspace = workspace;
        this.folder = folder;
        this.storage = KeyringFolder.ofVault(folder);
        this.teams = new KnownTeams(workspace.profile(), teamFolder);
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
                    folder.toString(), null, "there is no vault here. Check the path, or run `cloister create`");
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
        throw CloisterException.invalidInput(folder + " is not a vault. Check the path, or run `cloister create`.");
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

    /** A {@code v1} vault's master key. Only the password opens it. */
    V1Vault.Unlocked openV1(@Nullable Password password) throws IOException {
        if (password == null) {
            throw ended.map(AccessList::ended)
                    .orElseGet(() -> CloisterException.invalidInput(
                            "This is a v1 vault, which only its password opens. Give it with --password-file."));
        }
        V1Vault.Unlocked unlocked = V1Vault.unlock(v1KeyFolder(), password.exposeChars());
        unlocked.warnings().forEach(workspace.user()::notice);
        noteV1();
        return unlocked;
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

    /** Where a {@code v1} vault's key file and config are: in its folder, unless a crash fell between installing the two. */
    Path v1KeyFolder() throws IOException {
        NextKeys next = new NextKeys(folder);
        return next.isHalfInstalled(ended.isPresent()) ? next.path() : folder;
    }

    Owned openPassword(Password password) throws IOException {
        List<AccessList> candidates = candidates();
        if (candidates.size() > MAX_CLAIMANTS) {
            throw contested();
        }
        List<CloisterException> refusals = new ArrayList<>();
        try (SecretBytes typed = password.utf8()) {
            for (AccessList list : candidates) {
                try {
                    Optional<SecretBytes> key =
                            new Passwords(storage, list.vault()).open(workspace.engine(), workspace.stretch(), typed);
                    if (key.isPresent()) {
                        for (Grant grant : list.grants()) {
                            teams.learn(grant.team());
                        }
                        return new Owned(list.vault(), key.get());
                    }
                } catch (CloisterException e) {
                    refusals.add(e);
                }
            }
        }
        if (refusals.size() == candidates.size()) {
            Obstacles.throwGravest(refusals);
        }
        throw CloisterException.wrongPassword("That is not the password of the vault in " + folder
                + ". Check it and try again; a member needs none, and leaves it out.");
    }

    /** Gives the folder a keyring under a new owner key, and unlocks that. */
    UnlockedKeyring start(Password password, SecretBytes nameKey, int shorteningThreshold, boolean hasLegacyFiles)
            throws IOException {
        try (SecretBytes ownerKey = SecretBytes.random(Key.BYTES);
                SecretBytes typed = password.utf8()) {
            VaultKey vault = new NewKeyring(
                            null, ownerKey, nameKey, shorteningThreshold, hasLegacyFiles, Optional.empty())
                    .writeTo(
                            storage,
                            workspace.engine(),
                            workspace.stretch(),
                            typed,
                            workspace.clock().instant());
            return asOwner(new Owned(vault, ownerKey));
        }
    }

    UnlockedKeyring asOwner(Password password) throws IOException {
        try (Owned owned = openPassword(password)) {
            return asOwner(owned);
        }
    }

    UnlockedKeyring asOwner(Owned owned) throws IOException {
        UnlockedKeyring unlocked = unlock(owned.vault(), new OwnerHolder(workspace.engine(), owned.ownerKey()));
        if (!pinned.equals(Optional.of(owned.vault().id()))) {
            pin(owned.vault());
        }
        return unlocked;
    }

    UnlockedKeyring asMember() throws IOException {
        List<AccessList> candidates = candidates();
        List<AccessList> shared = new ArrayList<>();
        for (AccessList list : candidates) {
            if (isSharedWithJoinedTeam(list)) {
                shared.add(list);
            }
        }
        if (candidates.stream().map(list -> list.vault().id()).distinct().count() < candidates.size()) {
            throw Lineage.contested();
        }
        if (shared.size() > 1) {
            throw contested();
        }
        VaultKey vault = (shared.isEmpty() ? candidates : shared).getFirst().vault();
        MemberHolder holder = new MemberHolder(workspace.engine(), workspace::memberOf);
        UnlockedKeyring unlocked = unlock(vault, holder);
        try {
            if (pinned.isEmpty()) {
                introduce(holder.admittedBy()
                        .orElseThrow(() -> unlocked.keyring().obstacle().orElseThrow()));
                pin(vault);
            }
            return unlocked;
        } catch (IOException e) {
            unlocked.close();
            throw e;
        }
    }

    boolean isSharedWithJoinedTeam(AccessList list) throws IOException {
        return teams.joined().stream()
                .anyMatch(team -> list.grants().stream()
                        .anyMatch(grant -> grant.team().equals(team.charter().key())));
    }

    private UnlockedKeyring unlock(VaultKey vault, Holder holder) throws IOException {
        try {
            workspace.profile().create();
        } catch (IOException e) {
            // The keyring will find that it cannot note what it sees, and open read-only.
        }
        return unlock(new Keyring.Place(vault, storage, workspace.profile().seenOf(vault.id())), holder);
    }

    /** Takes over the holder. The caller vouches for the place. */
    UnlockedKeyring unlock(Keyring.Place place, Holder holder) throws IOException {
        try {
            return new UnlockedKeyring(
                    workspace, folder, Keyring.unlock(workspace.engine(), place, holder, teams), holder);
        } catch (IOException | RuntimeException e) {
            holder.close();
            throw e;
        }
    }

    /** Any device that was ever enrolled can countersign a vault, and whoever writes to storage can put it anywhere. */
    private void introduce(Grant grant) throws IOException {
        KnownTeam team = teams.find(grant.team()).orElseThrow();
        Address sharer = grant.sharer().identity().address();
        boolean isEnrolled = Team.read(team).newest().person(sharer).owns(grant.sharer());
        boolean heldAnother = workspace.profile().places().isKnown(folder);
        String shared = sharer + " shared this vault with " + grant.grantee() + " (" + team.name() + ") on "
                + LocalDate.ofInstant(grant.time(), ZoneId.systemDefault())
                + (isEnrolled ? "." : ", from a device that is not enrolled now.")
                + (heldAnother ? " This folder has held another vault, or this one in the v1 mode." : "");
        if (isEnrolled && !heldAnother) {
            workspace.user().notice(shared);
        } else {
            workspace.user().confirm(shared + " Whoever owns the vault can read what you put in it. Open it anyway?");
        }
    }

    private void pin(VaultKey vault) {
        try {
            workspace.profile().places().pin(folder, vault.id());
        } catch (IOException e) {
            workspace
                    .user()
                    .notice("The profile in " + workspace.home() + " could not note this vault, so it would not"
                            + " notice if another took its place. Free some space, or make that folder writable.");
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

    private CloisterException contested() {
        return CloisterException.damaged("Several vaults claim the folder " + folder
                + ". Ask its owner to move the others' files out of " + storage.path() + ".");
    }
}
