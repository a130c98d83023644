package org.cloister.team;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.enclave.NativeFiles;
import org.cloister.team.internal.change.Enrolment;
import org.cloister.team.internal.change.Founder;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.TeamFolder;
import org.cloister.team.internal.member.OwnDevice;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.publish.Proposer;
import org.cloister.team.internal.trust.Protection;
import org.cloister.team.internal.trust.TrustFolder;

/**
 * One program's part in teams: the way to found one, to join one, and to come back to either.
 *
 * <p>A team lives in a folder that all its parties sync and none trusts. Its <em>code</em> vouches for that folder, so
 * it must reach a member by another way, as a device's code must reach the administrator. Safe for several threads.
 */
public final class TeamProfile {
    private final Path home;
    private final Engine engine;
    private final Key key;
    private final boolean allowsUnprotected;

    /**
     * Opens a profile, which is made on first use. The engine and the key stay the caller's, and must outlive it.
     *
     * @param home a folder of the profile's own, never a synced one. What it has seen there keeps storage from
     *     rolling a team back
     * @param key protects every key in {@code home}, and serves nothing else. It must come from {@link
     *     Engine#importKey}, as no other can be had again. Another key is refused with {@code WRONG_PASSWORD}
     */
    public TeamProfile(Path home, Engine engine, Key key) {
        this(home, engine, key, false);
    }

    private TeamProfile(Path home, Engine engine, Key key, boolean allowsUnprotected) {
        this.home = home;
        this.engine = engine;
        this.key = key;
        this.allowsUnprotected = allowsUnprotected;
    }

    /** The same profile, willing to found or join a team whose administrator could work out every group's key. */
    public TeamProfile allowingUnprotected() {
        return new TeamProfile(home, engine, key, true);
    }

    /** Founds a team in a new or empty folder. This profile administers and audits it. It takes a native engine. */
    public TeamAdministrator found(Path folder, String name) throws IOException {
        Founder founder = new Founder(home, folder, name);
        Proposer.requireAuthority(engine);
        requireConsentUnless(
                engine.isProtected(),
                "The " + engine.kind() + " engine does not hide a team's authority from this machine.");
        new KeyCheck(home, engine, key).establish();
        Optional<Path> enclave = NativeFiles.signedEnclave(engine.kind());
        try (Key auditorKey = TeamAdministrator.auditorKey(engine, key)) {
            KnownTeam known = founder.found(engine, enclave, key, auditorKey, null, InstantSource.system());
            return new TeamAdministrator(known, engine, key);
        }
    }

    /** Comes back to a team that this profile founded, wherever its folder is now. */
    public TeamAdministrator administrator(Path folder, String teamCode) throws IOException {
        KnownTeam known = find(folder, teamCode);
        if (!known.isAdministered()) {
            throw CloisterException.noAccess("The profile in " + home + " does not administer " + known.name()
                    + ". Use the one that founded it.");
        }
        return new TeamAdministrator(known, engine, key);
    }

    /** Asks a team to enrol this profile as a device of that e-mail address. Asking again keeps the device's code. */
    public TeamMember join(Path folder, String teamCode, String address) throws IOException {
        Address parsed = Address.parse(address);
        KnownTeam known = find(folder, teamCode);
        TrustFolder trust = new TrustFolder(known);
        Protection protection = Protection.of(known, trust);
        requireConsentUnless(protection.isProtected(), protection.sentence());
        new KeyCheck(home, engine, key).establish();
        trust.keepCertificates();
        new Enrolment(known.pin()).request(parsed, engine, key, Instant.now());
        return member(folder, teamCode);
    }

    /** Comes back to a team that this profile has joined, wherever its folder is now. */
    public TeamMember member(Path folder, String teamCode) throws IOException {
        KnownTeam known = find(folder, teamCode);
        OwnDevice device = OwnDevice.of(known)
                .orElseThrow(() -> CloisterException.noAccess(
                        "The profile in " + home + " has no device in " + known.name() + ". Join the team first."));
        return new TeamMember(known, device, engine, key);
    }

    /** The codes of the teams that this profile has founded or asked to join, for a program that did not get to save one. */
    public List<String> teamCodes() throws IOException {
        return KnownTeam.list(home).stream()
                .map(known -> known.code().toString())
                .toList();
    }

    /** A team that is pinned needs nothing from its folder, which may be out of reach. */
    private KnownTeam find(Path folder, String teamCode) throws IOException {
        Code code = Code.parse(teamCode);
        new KeyCheck(home, engine, key).verify();
        for (KnownTeam pinned : KnownTeam.list(home)) {
            if (pinned.code().equals(code)) {
                return KnownTeam.at(home, pinned.charter(), folder);
            }
        }
        return KnownTeam.at(home, new TeamFolder(folder).charter(code), folder);
    }

    private void requireConsentUnless(boolean isProtected, String why) throws CloisterException {
        if (!isProtected && !allowsUnprotected) {
            throw CloisterException.unsupported(why + " To accept that, call allowingUnprotected() on the profile.");
        }
    }
}
