package org.cloister.vault.internal.profile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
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

/**
 * A profile's teams, given what the user may have said about where one of them is.
 *
 * <p>Whoever can write to one team's folder can copy another team into it. So a folder that the profile knows as a team's
 * stands for that team alone, whatever it holds (R5).
 */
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
            throw CloisterException.invalidInput(
                    "This profile is in several teams. Say which with --team DIR: " + listed(joined));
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
        Set<Id> there = teamsIn(folder);
        List<KnownTeam> found =
                joined.stream().filter(team -> there.contains(team.id())).toList();
        if (found.size() > 1) {
            throw CloisterException.damaged("Several of this profile's teams claim the folder " + folder + ": "
                    + found.stream()
                            .map(team -> team.name() + " (charter-" + team.id() + ".rec)")
                            .collect(Collectors.joining(", "))
                    + ". Delete the charter that does not belong there.");
        } else if (found.size() == 1) {
            return moved(found.getFirst());
        }
        boolean isVacant = new TeamFolder(folder).allegedTeams().isEmpty();
        return knownAt(folder, joined).stream()
                .findFirst()
                .orElseThrow(() -> isVacant
                        ? CloisterException.syncing(
                                "There is no team in " + folder + ". Check the path, or let the folder finish syncing.")
                        : CloisterException.noAccess("This profile has not joined the team in " + folder
                                + ". Run `cloister team join` with the team's code."));
    }

    /** Whether the named folder is this team's, and could be that of no other that the profile knows. */
    private boolean isInNamedFolder(Id team) throws IOException {
        if (named == null) {
            return false;
        }
        Set<Id> there = teamsIn(named);
        return there.contains(team)
                && KnownTeam.list(profile.teams()).stream()
                        .map(KnownTeam::id)
                        .noneMatch(other -> !other.equals(team) && there.contains(other));
    }

    /** The teams that a folder alleges. If the profile knows any to be there, only those count. */
    private Set<Id> teamsIn(Path folder) throws IOException {
        Set<Id> alleged = new HashSet<>(new TeamFolder(folder).allegedTeams());
        List<KnownTeam> known = knownAt(folder, KnownTeam.list(profile.teams()));
        if (!known.isEmpty()) {
            alleged.retainAll(known.stream().map(KnownTeam::id).toList());
        }
        return alleged;
    }

    /** The very path comes first, since storage could swap the folder for a link to another team's. */
    private static List<KnownTeam> knownAt(Path folder, List<KnownTeam> teams) throws IOException {
        List<KnownTeam> byPath = new ArrayList<>();
        List<KnownTeam> byLink = new ArrayList<>();
        for (KnownTeam team : teams) {
            Path place = team.folder().path();
            if (place.equals(folder)) {
                byPath.add(team);
            } else if (Files.exists(place) && Files.exists(folder) && Files.isSameFile(place, folder)) {
                byLink.add(team);
            }
        }
        if (byPath.isEmpty()
                && byLink.stream().map(team -> team.folder().path()).distinct().count() > 1) {
            throw CloisterException.damaged("The folders of several teams lead to " + folder + ": " + listed(byLink)
                    + ". One may have been swapped for a link. Name the one that you mean by its path here.");
        }
        return byPath.isEmpty() ? byLink : byPath;
    }

    private static String listed(List<KnownTeam> teams) {
        return teams.stream()
                .map(team -> team.folder().path() + " (" + team.name() + ")")
                .collect(Collectors.joining(", "));
    }

    private KnownTeam moved(KnownTeam team) throws IOException {
        return named == null || team.folder().path().equals(named)
                ? team
                : KnownTeam.at(profile.teams(), team.charter(), named).pin();
    }
}
