package org.cloister.vault;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.team.Address;
import org.cloister.team.internal.History;
import org.cloister.team.internal.KnownTeam;
import org.cloister.team.internal.Team;
import org.cloister.team.internal.TeamState;
import org.cloister.team.internal.format.Group;
import org.cloister.vault.internal.keyring.AccessList;
import org.cloister.vault.internal.keyring.Exposure;
import org.cloister.vault.internal.keyring.Grant;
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
        Unlocker unlocker = new Unlocker(workspace, folder, null);
        if (unlocker.mode() == VaultMode.V1) {
            return new Audience(VaultMode.V1, List.of(), List.of(), List.of());
        }
        AccessList list = unlocker.candidates().getFirst();
        List<Exposure> exposures = Exposure.allIn(KeyringFolder.ofVault(folder), list.vault());
        return new Audiences(new KnownTeams(workspace.profile(), null), exposures).under(list);
    }

    private Audience under(AccessList list) throws IOException {
        List<Audience.Readers> groups = new ArrayList<>();
        for (Grant grant : list.grants()) {
            groups.add(readersOf(grant));
        }
        groups.forEach(group -> group.members().forEach(everAdmitted::remove));
        List<String> unshared = exposures.stream()
                .map(Exposure::grant)
                .filter(past -> list.grants().stream().noneMatch(past::isForSameGroupAs))
                .map(Grant::groupName)
                .sorted()
                .toList();
        return new Audience(
                VaultMode.SGX,
                List.copyOf(groups),
                everAdmitted.stream().sorted().toList(),
                unshared);
    }

    private Audience.Readers readersOf(Grant grant) throws IOException {
        VaultInfo.Share share =
                new VaultInfo.Share(grant.groupName(), grant.sharer().identity().address(), grant.time());
        Optional<KnownTeam> known = teams.find(grant.team());
        if (known.isEmpty()) {
            return new Audience.Readers(share, null, List.of(), null);
        }
        Audience.Team place =
                new Audience.Team(known.get().name(), known.get().folder().path());
        try {
            Team team = Team.read(known.get());
            TeamState state = team.current();
            Group group = state.group(grant.group())
                    .orElseThrow(() -> CloisterException.syncing("The group " + grant.groupName()
                            + " has not arrived in its team's folder. Let that finish syncing."));
            List<Address> members = state.members(group);
            for (Exposure exposure : exposures) {
                if (exposure.grant().isForSameGroupAs(grant)) {
                    everAdmitted.addAll(new History(team).membersSince(exposure.height(), group.id()));
                }
            }
            return new Audience.Readers(share, place, members, null);
        } catch (CloisterException e) {
            return new Audience.Readers(share, place, List.of(), e.getMessage());
        }
    }
}
