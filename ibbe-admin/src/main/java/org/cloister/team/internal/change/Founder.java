package org.cloister.team.internal.change;

import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.crypto.internal.storage.NewFolders;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Names;
import org.cloister.team.internal.log.Scratch;
import org.cloister.team.internal.log.TeamFolder;
import org.cloister.team.internal.member.OwnDevice;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.AuditorKey;
import org.cloister.team.internal.model.Oversight;
import org.cloister.team.internal.publish.Custody;
import org.cloister.team.internal.publish.Proposer;
import org.cloister.team.internal.publish.Publication;
import org.jspecify.annotations.Nullable;

/**
 * Sets up a team. The authority is safe in the profile before anything is published, and the charter comes last, so
 * that a team that can be joined is whole and has an administrator (R8).
 */
public final class Founder {
    private interface FirstEntry {
        void write(KnownTeam known, Publication publication) throws IOException;
    }

    private static final Set<String> LEFT_BY_A_CRASH = Set.of("log", "objects");

    private final Path teams;
    private final Path folder;
    private final String name;

    /** Checks the folder and the name, before anyone is asked for a password. */
    public Founder(Path teams, Path folder, String name) throws IOException {
        this.teams = teams;
        this.folder = folder;
        this.name = Names.check(name);
        if (unfinished().isEmpty()) {
            requireVacant();
        }
    }

    /**
     * Sets up a team that its founder audits, or finishes one that a crash left published but not pinned.
     *
     * @param creator who is enrolled at once, if anyone
     * @param enclave the signed enclave that the engine runs, to be kept beside the authority that it seals
     */
    public KnownTeam found(
            Engine engine,
            Optional<Path> enclave,
            Key profileKey,
            Key auditorKey,
            @Nullable Address creator,
            InstantSource clock)
            throws IOException {
        Oversight own =
                new Oversight(new AuditorKey(engine.publicKeys(auditorKey).signingKey()), false);
        return setUp(engine, enclave, profileKey, terms(own, creator), clock, (known, publication) -> {
            Proposer proposer = new Proposer(known, engine, profileKey, clock);
            if (creator == null) {
                proposer.apply(List.of(), List.of(), publication);
            } else {
                OwnDevice device = OwnDevice.create(known, Identity.first(creator), engine, profileKey);
                proposer.enrol(List.of(device.device()), auditorKey, publication);
            }
        });
    }

    /** The same with a separate auditor, whom the creator must ask to be enrolled, like anyone else. */
    public KnownTeam found(
            Engine engine,
            Optional<Path> enclave,
            Key profileKey,
            Oversight oversight,
            @Nullable Address creator,
            InstantSource clock)
            throws IOException {
        KnownTeam team = setUp(
                engine,
                enclave,
                profileKey,
                terms(oversight, creator),
                clock,
                (known, publication) ->
                        new Proposer(known, engine, profileKey, clock).apply(List.of(), List.of(), publication));
        if (creator != null) {
            new Enrolment(team).request(creator, engine, profileKey, clock.instant());
        }
        return team;
    }

    private Authority.Terms terms(Oversight oversight, @Nullable Address creator) {
        String administrator = creator == null ? "administrator" : Names.fit(creator.text());
        return new Authority.Terms(name, administrator, oversight.auditor().bytes(), oversight.twoPerson());
    }

    private KnownTeam setUp(
            Engine engine,
            Optional<Path> enclave,
            Key profileKey,
            Authority.Terms terms,
            InstantSource clock,
            FirstEntry first)
            throws IOException {
        Optional<KnownTeam> unfinished = unfinished();
        if (unfinished.isPresent()) {
            return unfinished.get().pin();
        }
        Scratch objects = new Scratch();
        Authority.Founding founding;
        try (Key passKey = Proposer.passKey(engine, profileKey)) {
            founding = Proposer.requireAuthority(engine).setUp(passKey, terms, clock.instant(), objects);
        }
        KnownTeam known = KnownTeam.at(teams, Charter.read(founding.charter()), folder);
        new Custody(known).hold(founding.sealedAuthority(), enclave);

        Publication publication = new Publication(known, List.of());
        objects.copyTo(publication);
        first.write(known, publication);
        known.folder().charters().write(founding.charter());
        return known.pin();
    }

    private Optional<KnownTeam> unfinished() throws IOException {
        TeamFolder storage = new TeamFolder(folder);
        for (Id team : storage.allegedTeams()) {
            KnownTeam known = KnownTeam.at(teams, storage.charter(team), folder);
            if (known.isAdministered() && KnownTeam.find(teams, team).isEmpty()) {
                return Optional.of(known);
            }
        }
        return Optional.empty();
    }

    private void requireVacant() throws IOException {
        if (!new TeamFolder(folder).allegedTeams().isEmpty()) {
            throw CloisterException.invalidInput(
                    "There is already a team in " + folder + ". Join it, or choose another folder.");
        }
        NewFolders.requireVacant(folder, "A team", LEFT_BY_A_CRASH);
    }
}
