package org.cloister.vault;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.KnownTeam;
import org.cloister.team.internal.Member;
import org.cloister.team.internal.Names;
import org.cloister.team.internal.Team;
import org.cloister.team.internal.TeamState;
import org.cloister.team.internal.format.Delivery;
import org.cloister.team.internal.format.Group;
import org.cloister.vault.internal.keyring.Grant;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.profile.KnownTeams;
import org.cloister.vault.internal.v1.V1Vault;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;
import org.jspecify.annotations.Nullable;

/** An owner's say over which groups can read and write a vault. Passwords stay the caller's. */
public final class Sharing {
    /**
     * What sharing did.
     *
     * @param isNew false if the vault was shared with the group already
     * @param converted whether it was a {@code v1} vault until now
     */
    public record Shared(String group, int members, boolean isNew, boolean converted) {}

    private final Workspace workspace;

    Sharing(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Shares a vault with a group, whose members can then read all that is in it (R10).
     *
     * @param newPassword asked for only to convert a {@code v1} vault, whose old password many may know
     */
    public Shared share(
            Path folder, Password password, @Nullable Path teamFolder, String groupName, Password.Source newPassword)
            throws IOException {
        Unlocker unlocker = new Unlocker(workspace, folder, teamFolder);
        boolean converts = unlocker.mode() == VaultMode.V1;
        KnownTeam known = new KnownTeams(workspace.profile(), teamFolder).select();
        Team team = Team.read(known);
        TeamState state = team.current();
        Group group = state.groupNamed(groupName);
        state.epochOf(group); // Fails now, and not after the conversion, if the group is still syncing.
        try (Member sharer = workspace.memberOf(known).orElseThrow(() -> notEnrolled(known))) {
            Delivery delivery = sharer.delivery(team, state);
            try (UnlockedKeyring unlocked =
                    converts ? convert(folder, unlocker, password, newPassword) : unlocker.asOwner(password)) {
                unlocked.prepareToWrite();
                Grant grant = Grant.sign(
                        unlocked.keyring().list().vault(),
                        known.charter().key(),
                        group,
                        sharer,
                        delivery,
                        workspace.clock().instant());
                boolean isNew = unlocked.keyring().list().grants().stream().noneMatch(grant::isForSameGroupAs);
                boolean isVouchedFor = isVouchedFor(unlocked.keyring().list().grants(), grant, state);
                unlocked.changeGrants(grants -> isVouchedFor
                        ? grants
                        : Stream.concat(grants.stream().filter(old -> !old.isForSameGroupAs(grant)), Stream.of(grant))
                                .toList());
                unlocked.prepareToWrite();
                return new Shared(group.name(), group.size(), isNew, converts);
            }
        }
    }

    /**
     * Ends a group's access to what is written from now on, and returns the group's name. It waits for no team folder.
     *
     * @param teamFolder which team's group is meant, if several have that name
     */
    public String unshare(Path folder, Password password, @Nullable Path teamFolder, String groupName)
            throws IOException {
        Unlocker unlocker = new Unlocker(workspace, folder, teamFolder);
        if (unlocker.mode() == VaultMode.V1) {
            throw notShared(groupName);
        }
        try (UnlockedKeyring unlocked = unlocker.asOwner(password)) {
            Grant grant = grantNamed(unlocked.keyring().list().grants(), groupName, teamFolder);
            unlocked.changeGrants(grants ->
                    grants.stream().filter(old -> !old.isForSameGroupAs(grant)).toList());
            try {
                unlocked.prepareToWrite();
            } catch (CloisterException e) {
                workspace.user().notice("The vault gets its new key when it can next be written. " + e.getMessage());
            }
            return grant.groupName();
        }
    }

    private UnlockedKeyring convert(Path folder, Unlocker unlocker, Password password, Password.Source newPassword)
            throws IOException {
        try (V1Vault.Unlocked old = V1Vault.unlock(folder, password.exposeChars())) {
            if (old.cipher() != Scheme.SIV_GCM) {
                throw CloisterException.unsupported(
                        "Only a SIV_GCM vault can be converted for sharing, and this one is " + old.cipher()
                                + ". Create a new vault, and copy the files into it.");
            }
            workspace
                    .user()
                    .confirm("Sharing converts this vault to the sgx mode, under a new password. Cryptomator and"
                            + " its phone apps will no longer open it. Convert it?");
            try (Password next = newPassword.get();
                    SecretBytes nameKey = new SecretBytes(old.key().getEncoded().clone())) {
                if (workspace.checkNew(next).isSameAs(password)) {
                    throw CloisterException.invalidInput("The new password is the old one. Whoever knows it would"
                            + " become an owner of the shared vault, so choose another.");
                }
                return unlocker.start(next, nameKey, old.shorteningThreshold(), true);
            }
        }
    }

    /** Sharing again replaces a grant whose device is no longer enrolled, of which new members are warned. */
    private static boolean isVouchedFor(List<Grant> grants, Grant wanted, TeamState state) throws IOException {
        for (Grant grant : grants) {
            if (grant.isForSameGroupAs(wanted)) {
                return state.person(grant.sharer().identity().address()).owns(grant.sharer());
            }
        }
        return false;
    }

    private Grant grantNamed(List<Grant> grants, String name, @Nullable Path teamFolder) throws IOException {
        List<Grant> named = grants.stream()
                .filter(grant -> Names.areAlike(grant.groupName(), name))
                .toList();
        if (named.stream().map(Grant::team).distinct().count() > 1) {
            KnownTeam team = new KnownTeams(workspace.profile(), teamFolder).select();
            named = named.stream()
                    .filter(grant -> grant.team().equals(team.charter().key()))
                    .toList();
        }
        if (named.isEmpty()) {
            throw notShared(name);
        }
        return named.getLast();
    }

    private static CloisterException notShared(String group) {
        return CloisterException.invalidInput(
                "This vault is not shared with a group named \"" + group + "\". `cloister info` shows its groups.");
    }

    private static CloisterException notEnrolled(KnownTeam team) {
        return CloisterException.noAccess("Sharing needs a profile that is enrolled in " + team.name()
                + ", so that members can see who shared the vault. Run `cloister team join` first.");
    }
}
