package org.cloister.vault.internal.profile;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.format.TeamKey;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.TeamFolder;
import org.cloister.team.internal.member.OwnDevice;
import org.cloister.vault.internal.keyring.TeamDirectory;
import org.jspecify.annotations.Nullable;

/** A profile's teams, given what the user may have said about where one of them is. */
public final class KnownTeams implements TeamDirectory {
    private final Profile profile;
    private final @Nullable Path named;

    /** The named folder says which team is meant, and where its folder is from now on. */
    public KnownTeams(Profile profile, @Nullable Path named) {
        this.profile = profile;
        this.named = named == null ? null : named.toAbsolutePath().normalize();
    }

    /** The teams that this profile administers, audits, or has joined or asked to join. */
    public List<KnownTeam> joined() throws IOException {
        List<KnownTeam> joined = new ArrayList<>();
        for (KnownTeam team : KnownTeam.list(profile.teams())) {
            if (team.isAdministered() || OwnDevice.of(team).isPresent() || profile.audits(team)) {
                joined.add(team);
            }
        }
        return joined;
    }

    /** The team that is meant: the one in the named folder, or else the profile's only one. */
    public KnownTeam select() throws IOException {
        List<KnownTeam> joined = joined();
        if (named != null) {
            return selectIn(named, joined);
        }
        if (joined.isEmpty()) {
            throw CloisterException.invalidInput("The profile in " + profile.home()
                    + " is in no team. Create one with `cloister team init`, or join one with `cloister team join`.");
        }
        if (joined.size() > 1) {
            throw CloisterException.invalidInput("This profile is in several teams. Say which with --team DIR: "
                    + joined.stream()
                            .map(team -> team.folder().path() + " (" + team.name() + ")")
                            .collect(Collectors.joining(", ")));
        }
        return joined.getFirst();
    }

    @Override
    public Optional<KnownTeam> find(TeamKey key) throws IOException {
        return find(key.team()).filter(team -> team.charter().key().equals(key));
    }

    /** The team that this profile has pinned under this id. */
    public Optional<KnownTeam> find(Id team) throws IOException {
        Optional<KnownTeam> known = KnownTeam.find(profile.teams(), team);
        return known.isPresent() && isInNamedFolder(team) ? Optional.of(moved(known.get())) : known;
    }

    /** Pins a team in the named folder that an owner's own list vouches for, so that they can write without joining. */
    public void learn(TeamKey key) throws IOException {
        if (named != null
                && isInNamedFolder(key.team())
                && KnownTeam.find(profile.teams(), key.team()).isEmpty()) {
            profile.create();
            KnownTeam.at(profile.teams(), new TeamFolder(named).charter(key.team()), named)
                    .pin();
        }
    }

    private KnownTeam selectIn(Path folder, List<KnownTeam> joined) throws IOException {
        Set<Id> there = new TeamFolder(folder).allegedTeams();
        Optional<KnownTeam> found =
                joined.stream().filter(team -> there.contains(team.id())).findFirst();
        if (found.isPresent()) {
            return moved(found.get());
        }
        return joined.stream()
                .filter(team -> team.folder().path().equals(folder))
                .findFirst()
                .orElseThrow(() -> there.isEmpty()
                        ? CloisterException.syncing(
                                "There is no team in " + folder + ". Check the path, or let the folder finish syncing.")
                        : CloisterException.noAccess("This profile has not joined the team in " + folder
                                + ". Run `cloister team join` with the team's code."));
    }

    private boolean isInNamedFolder(Id team) throws IOException {
        return named != null && new TeamFolder(named).allegedTeams().contains(team);
    }

    private KnownTeam moved(KnownTeam team) throws IOException {
        return named == null || team.folder().path().equals(named)
                ? team
                : KnownTeam.at(profile.teams(), team.charter(), named).pin();
    }
}
