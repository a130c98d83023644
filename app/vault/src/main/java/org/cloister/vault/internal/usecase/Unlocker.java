package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.keyring.AccessList;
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
import org.cloister.vault.internal.v1.V1Vault;
import org.jspecify.annotations.Nullable;

/**
 * Unlocks the vault in a folder, if it can be believed (R5). At first a password vouches for a vault, or a
 * grant from a pinned team does. From then on its id is pinned to the folder, and no other vault opens there.
 *
 * <p>Make a new one after changing the access lists, as with a {@link VaultPlace}.
 */
final class Unlocker {
    /** Each vault that claims a folder can cost a password hash. */
    private static final int MAX_CLAIMANTS = 8;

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
    private final VaultPlace place;

    Unlocker(Workspace workspace, Path folder, @Nullable Path teamFolder) throws IOException {
        this.workspace = workspace;
        this.folder = folder;
        this.place = new VaultPlace(workspace, folder);
        this.storage = KeyringFolder.ofVault(folder);
        this.teams = new KnownTeams(workspace.profile(), teamFolder);
    }

    VaultPlace place() {
        return place;
    }

    /** A {@code v1} vault's master key. Only the password opens it. */
    V1Vault.Unlocked openV1(@Nullable Password password) throws IOException {
        if (password == null) {
            throw place.ending()
                    .orElseGet(() -> CloisterException.invalidInput(
                            "This is a v1 vault, which only its password opens. Give it with --password-file."));
        }
        V1Vault.Unlocked unlocked = V1Vault.unlock(place.v1KeyFolder(), password.exposeChars(), workspace.stretch());
        unlocked.warnings().forEach(workspace.user()::notice);
        place.noteV1();
        return unlocked;
    }

    Owned openPassword(Password password) throws IOException {
        List<AccessList> candidates = place.candidates();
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
                + ". Check it and try again; a member needs none, once their profile has joined the team.");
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
        place.pin(owned.vault());
        return unlocked;
    }

    UnlockedKeyring asMember() throws IOException {
        List<AccessList> candidates = place.candidates();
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
            if (!place.isPinned()) {
                introduce(holder.admittedBy()
                        .orElseThrow(() -> unlocked.keyring().obstacle().orElseThrow()));
                place.pin(vault);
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
    UnlockedKeyring unlock(Keyring.Place where, Holder holder) throws IOException {
        try {
            return new UnlockedKeyring(
                    workspace, folder, Keyring.unlock(workspace.engine(), where, holder, teams), holder);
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

    private CloisterException contested() {
        return CloisterException.damaged("Several vaults claim the folder " + folder
                + ". Ask its owner to move the others' files out of " + storage.path() + ".");
    }
}
