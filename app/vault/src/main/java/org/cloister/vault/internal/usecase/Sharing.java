package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.crypto.internal.storage.SetAside;
import org.cloister.team.internal.format.Delivery;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Names;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.member.Member;
import org.cloister.vault.internal.keyring.Grant;
import org.cloister.vault.internal.keyring.Grantee;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.model.Progress;
import org.cloister.vault.internal.model.Watch;
import org.cloister.vault.internal.profile.KnownTeams;
import org.jspecify.annotations.Nullable;

/**
 * An owner's say over which groups can read and write a vault, and which policies let people read it. Passwords stay
 * the caller's.
 */
public final class Sharing {
    /**
     * What sharing did.
     *
     * @param name the group's, or the policy's canonical text
     * @param members how many are in the group, or meet the policy
     * @param isNew false if the vault was shared with them already
     * @param converted whether it was a {@code v1} vault until now
     */
    public record Shared(String name, int members, boolean isNew, boolean converted) {}

    /** Readers as their team has them now. */
    private record Found(Grantee grantee, int members) {}

    /** Fails if the readers' public key is still syncing, so that a conversion is not started in vain. */
    private interface Finder {
        Found findIn(TeamState state) throws IOException;
    }

    /** Marks a vault from the start of its conversion until it is shared, so that the same call can be made again. */
    static final String UNDER_WAY = ".sharing";

    private final Workspace workspace;

    Sharing(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Shares a vault with a group, whose members can then read all that is in it (R10).
     *
     * @param newPassword asked for only to convert a {@code v1} vault, whose old password many may know
     * @param listener hears of a conversion that has to copy every file
     */
    public Shared share(
            Path folder,
            Password password,
            @Nullable Path teamFolder,
            String groupName,
            Password.Source newPassword,
            Consumer<Progress> listener)
            throws IOException {
        Finder finder = state -> {
            Group group = state.groupNamed(groupName);
            state.epochOf(group);
            return new Found(new Grantee.Members(group.id(), group.name()), group.size());
        };
        return grant(folder, password, teamFolder, finder, newPassword, listener);
    }

    /** The same with whoever meets a policy, now or later. They can read all that is in the vault, and not write. */
    public Shared share(
            Path folder,
            Password password,
            @Nullable Path teamFolder,
            Policy policy,
            Password.Source newPassword,
            Consumer<Progress> listener)
            throws IOException {
        Finder finder = state -> {
            state.grants().requireEpoch();
            long members = state.grants().holdings().values().stream()
                    .filter(holding -> holding.opens(policy))
                    .count();
            return new Found(new Grantee.Matches(policy), Math.toIntExact(members));
        };
        return grant(folder, password, teamFolder, finder, newPassword, listener);
    }

    /** Refuses a team or a group that is not there, before a password is asked for. */
    public void requireGroup(@Nullable Path teamFolder, String groupName) throws IOException {
        KnownTeam known = new KnownTeams(workspace.profile(), teamFolder).select();
        Team.read(known).current().groupNamed(groupName);
    }

    /** Who in a team would meet a policy. It needs no password. */
    public PolicyPreview preview(@Nullable Path teamFolder) throws IOException {
        KnownTeam known = new KnownTeams(workspace.profile(), teamFolder).select();
        return PolicyPreview.of(known.name(), Team.read(known).current());
    }

    public Watch<PolicyPreview> watchPreview(TeamView team) {
        return new Watch<>(team::signals, () -> preview(team.folder()), _ -> true);
    }

    /**
     * Ends a group's access to what is written from now on, and returns the group's name. It waits for no team folder.
     *
     * @param teamFolder which team's group is meant, if several have that name
     */
    public String unshare(Path folder, Password password, @Nullable Path teamFolder, String groupName)
            throws IOException {
        Predicate<Grantee> isMeant =
                grantee -> grantee instanceof Grantee.Members && Names.areAlike(grantee.name(), groupName);
        return revoke(folder, password, teamFolder, isMeant, "a group named \"" + groupName + "\"");
    }

    /** The same for a policy, which must have the same canonical text as the one that was shared with. */
    public String unshare(Path folder, Password password, @Nullable Path teamFolder, Policy policy) throws IOException {
        Grantee meant = new Grantee.Matches(policy);
        return revoke(folder, password, teamFolder, meant::equals, meant.toString());
    }

    /** Who can read a vault, and who could. It needs no password. */
    public Audience audience(Path folder) throws IOException {
        return Audiences.of(workspace, folder);
    }

    /**
     * Who can read a vault and through what. It needs no password.
     *
     * @param period for who could at some time in it; null for the present
     */
    public Access access(Path folder, @Nullable Path teamFolder, @Nullable Period period) throws IOException {
        return AccessReview.of(workspace, folder, teamFolder, period);
    }

    public Watch<Audience> watchAudience(Path folder) {
        return new Watch<>(
                () -> Stream.concat(
                                Stream.of(folder, KeyringFolder.ofVault(folder).path()),
                                workspace.teams().list().stream().flatMap(team -> team.signals().stream()))
                        .toList(),
                () -> audience(folder),
                audience -> audience.shares().stream().allMatch(share -> share.obstacle() == null));
    }

    /**
     * Mends what keeps an owner from writing, and returns a sentence for each thing mended: it sets aside a rival change
     * of keys, merges forked access lists, and passes every key on to the vault's present readers.
     */
    public List<String> repair(Path folder, Password password, @Nullable Path teamFolder) throws IOException {
        List<String> done = new ArrayList<>();
        try (UnlockedKeyring unlocked = new Unlocker(workspace, folder, teamFolder).asOwner(password)) {
            if (unlocked.ownership().setRivalsAside(new RecordFolder(new SetAside(folder).path(), "owner-")) > 0) {
                done.add("A rival change of keys was moved to " + new SetAside(folder).path() + ".");
            }
            if (unlocked.ownership().merge()) {
                done.add("The forked access lists were merged. What either side had unshared stays unshared.");
            }
            prepareToWriteOrSay(unlocked);
        }
        return done;
    }

    private Shared grant(
            Path folder,
            Password password,
            @Nullable Path teamFolder,
            Finder finder,
            Password.Source newPassword,
            Consumer<Progress> listener)
            throws IOException {
        Unlocker unlocker = new Unlocker(workspace, folder, teamFolder);
        boolean converts = unlocker.place().mode() == VaultMode.V1 || Files.exists(folder.resolve(UNDER_WAY));
        KnownTeam known = new KnownTeams(workspace.profile(), teamFolder).select();
        Team team = Team.read(known);
        TeamState state = team.current();
        Found found = finder.findIn(state);
        try (Member sharer = workspace.memberOf(known).orElseThrow(() -> notEnrolled(known))) {
            Delivery delivery = sharer.delivery(team, state);
            try (UnlockedKeyring unlocked = converts
                    ? workspace.rekeying().toSgx(folder, password, teamFolder, newPassword, listener)
                    : unlocker.asOwner(password)) {
                unlocked.prepareToWrite();
                Grant grant = Grant.sign(
                        unlocked.keyring().list().vault(),
                        known.charter().key(),
                        found.grantee(),
                        sharer,
                        delivery,
                        workspace.clock().instant());
                boolean isNew = unlocked.keyring().list().grants().stream().noneMatch(grant::isForSameReadersAs);
                boolean isVouchedFor = isVouchedFor(unlocked.keyring().list().grants(), grant, state);
                unlocked.ownership()
                        .changeGrants(grants -> isVouchedFor
                                ? grants
                                : Stream.concat(without(grant, grants), Stream.of(grant))
                                        .toList());
                unlocked.prepareToWrite();
                Files.deleteIfExists(folder.resolve(UNDER_WAY));
                return new Shared(found.grantee().name(), found.members(), isNew, converts);
            }
        }
    }

    private String revoke(
            Path folder, Password password, @Nullable Path teamFolder, Predicate<Grantee> isMeant, String description)
            throws IOException {
        Unlocker unlocker = new Unlocker(workspace, folder, teamFolder);
        if (unlocker.place().mode() == VaultMode.V1) {
            throw notShared(description);
        }
        try (UnlockedKeyring unlocked = unlocker.asOwner(password)) {
            Grant grant = grantFor(isMeant, unlocked.keyring().list().grants(), teamFolder)
                    .orElseThrow(() -> notShared(description));
            unlocked.ownership().changeGrants(grants -> without(grant, grants).toList());
            prepareToWriteOrSay(unlocked);
            return grant.grantee().name();
        }
    }

    private static Stream<Grant> without(Grant grant, List<Grant> grants) {
        return grants.stream().filter(other -> !other.isForSameReadersAs(grant));
    }

    private void prepareToWriteOrSay(UnlockedKeyring unlocked) throws IOException {
        try {
            unlocked.prepareToWrite();
        } catch (CloisterException e) {
            workspace.user().notice("The vault gets its new key when it can next be written. " + e.getMessage());
        }
    }

    /** Sharing again replaces a grant whose device is no longer enrolled, of which new members are warned. */
    private static boolean isVouchedFor(List<Grant> grants, Grant wanted, TeamState state) throws IOException {
        for (Grant grant : grants) {
            if (grant.isForSameReadersAs(wanted)) {
                return state.person(grant.sharer().identity().address()).owns(grant.sharer());
            }
        }
        return false;
    }

    private Optional<Grant> grantFor(Predicate<Grantee> isMeant, List<Grant> grants, @Nullable Path teamFolder)
            throws IOException {
        List<Grant> named =
                grants.stream().filter(grant -> isMeant.test(grant.grantee())).toList();
        if (named.stream().map(Grant::team).distinct().count() > 1) {
            KnownTeam team = new KnownTeams(workspace.profile(), teamFolder).select();
            named = named.stream()
                    .filter(grant -> grant.team().equals(team.charter().key()))
                    .toList();
        }
        return named.reversed().stream().findFirst();
    }

    private static CloisterException notShared(String description) {
        return CloisterException.invalidInput(
                "This vault is not shared with " + description + ". `cloister info` shows whom it is shared with.");
    }

    private static CloisterException notEnrolled(KnownTeam team) {
        return CloisterException.noAccess("Sharing needs a profile that is enrolled in " + team.name()
                + ", so that members can see who shared the vault. Run `cloister team join` first.");
    }
}
