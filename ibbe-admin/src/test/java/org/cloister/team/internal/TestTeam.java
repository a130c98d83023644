package org.cloister.team.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.team.internal.change.Administrator;
import org.cloister.team.internal.change.Enrolment;
import org.cloister.team.internal.change.Founder;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.member.Member;
import org.cloister.team.internal.member.OwnDevice;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.publish.Proposer;
import org.cloister.team.internal.publish.Upkeep;

/** A real team in a scratch folder, with no passwords: each profile's key is simply drawn. */
public final class TestTeam {
    public static final InstantSource CLOCK = InstantSource.fixed(Instant.parse("2026-03-15T12:00:00Z"));

    public final KnownTeam known;
    public final Administrator admin;
    public final Key auditorKey;

    private final Path root;
    private final Engine engine;
    public final Key profileKey;
    private int profiles;

    public TestTeam(Path root, Engine engine) throws IOException {
        this.root = root;
        this.engine = engine;
        profileKey = engine.generate();
        auditorKey = engine.generate();
        known = new Founder(root.resolve("admin"), root.resolve("team"), "Acme")
                .found(engine, Optional.empty(), profileKey, auditorKey, null, CLOCK);
        admin = new Administrator(known, engine, profileKey, CLOCK, new Upkeep(known), _ -> {});
    }

    public static Address address(String name) {
        return new Address(name + "@example.org");
    }

    public static List<Address> addresses(String... names) {
        return Arrays.stream(names).map(TestTeam::address).toList();
    }

    /** The administrator's way to the enclave, without the checks and the upkeep of a command. */
    public Proposer proposer() {
        return new Proposer(known, engine, profileKey, CLOCK);
    }

    public TeamState state() throws IOException {
        return Team.read(known).current();
    }

    /** A new profile that has asked to join. */
    public Profile join(String name, Engine engine) throws IOException {
        KnownTeam pinned = KnownTeam.at(
                root.resolve("profile" + profiles++),
                known.charter(),
                known.folder().path());
        Profile profile = new Profile(address(name), pinned.pin(), engine, engine.generate());
        profile.request();
        return profile;
    }

    public Profile enrol(String name, Engine engine) throws IOException {
        Profile profile = join(name, engine);
        admin.approve(profile.address(), profile.request(), auditorKey);
        return profile;
    }

    /** A second administrator, offline: a copy of the first one's profile, with a copy of the team's folder. */
    public Twin twin() throws IOException {
        KnownTeam copy = KnownTeam.at(root.resolve("twin"), known.charter(), root.resolve("twin's team"));
        Folders.set(copy.home(), Folders.read(known.home()));
        Folders.set(copy.folder().path(), Folders.read(known.folder().path()));
        return new Twin(copy.pin(), new Administrator(copy, engine, profileKey, CLOCK, new Upkeep(copy), _ -> {}));
    }

    public record Twin(KnownTeam known, Administrator admin) {}

    public record Profile(Address address, KnownTeam known, Engine engine, Key key) {
        public Code request() throws IOException {
            return new Enrolment(known)
                    .request(address, engine, key, CLOCK.instant())
                    .code(known.id());
        }

        public Member unlock() throws IOException {
            return new Member(known, OwnDevice.of(known).orElseThrow(), engine, key);
        }

        /** The public side of the key that this member gets for the group's present epoch. */
        public PublicKeys enter(Group group) throws IOException {
            try (Member member = unlock()) {
                Team team = Team.read(known);
                member.enter(team, group.id(), group.name());
                Group now = team.newest().group(group.id()).orElseThrow();
                return engine.publicKeys(
                        member.keyOf(team.newest().epochOf(now), team).orElseThrow());
            }
        }
    }
}
