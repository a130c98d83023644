package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.history.GrantHistory;
import org.cloister.team.internal.history.History;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.HoldingPeriod;
import org.cloister.vault.internal.keyring.AccessList;
import org.cloister.vault.internal.keyring.Exposure;
import org.cloister.vault.internal.keyring.Grant;
import org.cloister.vault.internal.keyring.Grantee;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.profile.KnownTeams;

/** Works out one vault's {@link Audience} from its keyring and its teams' logs. It needs no key. */
final class Audiences {
    private final KnownTeams teams;
    private final List<Exposure> exposures;
    private final Set<Address> everAdmitted = new HashSet<>();

    private Audiences(KnownTeams teams, List<Exposure> exposures) {
        this.teams = teams;
        this.exposures = exposures;
    }

    static Audience of(Workspace workspace, Path folder) throws IOException {
        VaultPlace place = new VaultPlace(workspace, folder);
        if (place.mode() == VaultMode.V1) {
            return new Audience(VaultMode.V1, List.of(), List.of(), List.of());
        }
        AccessList list = place.candidates().getFirst();
        List<Exposure> exposures = Exposure.allIn(KeyringFolder.ofVault(folder), list.vault());
        return new Audiences(new KnownTeams(workspace.profile(), null), exposures).under(list);
    }

    private Audience under(AccessList list) throws IOException {
        List<Audience.Readers> shares = new ArrayList<>();
        for (Grant grant : list.grants()) {
            shares.add(readersOf(grant));
        }
        shares.forEach(share -> share.members().forEach(everAdmitted::remove));
        List<String> unshared = exposures.stream()
                .map(Exposure::grant)
                .filter(past -> list.grants().stream().noneMatch(past::isForSameReadersAs))
                .map(past -> past.grantee().name())
                .sorted()
                .toList();
        return new Audience(
                VaultMode.SGX,
                List.copyOf(shares),
                everAdmitted.stream().sorted().toList(),
                unshared);
    }

    private Audience.Readers readersOf(Grant grant) throws IOException {
        VaultInfo.Share share = VaultInfo.Share.of(grant);
        Optional<KnownTeam> known = teams.find(grant.team());
        if (known.isEmpty()) {
            return new Audience.Readers(share, null, List.of(), null);
        }
        Audience.Team place =
                new Audience.Team(known.get().name(), known.get().folder().path());
        try {
            Team team = Team.read(known.get());
            List<Address> members = present(team.current(), grant.grantee());
            for (Exposure exposure : exposures) {
                if (exposure.grant().isForSameReadersAs(grant)) {
                    everAdmitted.addAll(since(exposure.height(), team, grant.grantee()));
                }
            }
            return new Audience.Readers(share, place, members, null);
        } catch (CloisterException e) {
            return new Audience.Readers(share, place, List.of(), e.getMessage());
        }
    }

    private static List<Address> present(TeamState state, Grantee grantee) throws IOException {
        return switch (grantee) {
            case Grantee.Members members ->
                state.members(state.group(members.group())
                        .orElseThrow(() -> CloisterException.syncing("The group " + members
                                + " has not arrived in its team's folder. Let that finish syncing.")));
            case Grantee.Matches matches ->
                state.grants().holdings().entrySet().stream()
                        .filter(holder -> holder.getValue().opens(matches.policy()))
                        .map(Map.Entry::getKey)
                        .toList();
        };
    }

    private static Collection<Address> since(long height, Team team, Grantee grantee) throws IOException {
        return switch (grantee) {
            case Grantee.Members members -> new History(team).membersSince(height, members.group());
            case Grantee.Matches matches ->
                new GrantHistory(team)
                        .periods().stream()
                                .filter(period -> period.untilHeight() > height
                                        && period.holding().opens(matches.policy()))
                                .map(HoldingPeriod::address)
                                .toList();
        };
    }
}
