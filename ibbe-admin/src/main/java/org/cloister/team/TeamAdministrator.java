package org.cloister.team;

import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.team.internal.change.Administrator;
import org.cloister.team.internal.change.Merger;
import org.cloister.team.internal.check.TeamCheck;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.publish.Custody;
import org.cloister.team.internal.publish.Upkeep;

/**
 * Changes a team, and is given none of its groups' keys. Each change is one entry in the team's signed log, and does all
 * that it was asked or nothing. People are named by e-mail address. Not safe for several threads.
 *
 * <p>A change that finds the log forked merges it first. A removal on either branch then stands, which {@link #members}
 * shows.
 */
public final class TeamAdministrator implements AutoCloseable {
    private static final Context HANDOVER = Context.of("library-handover");

    private final KnownTeam known;
    private final Engine engine;
    private final Key profileKey;
    private final Administrator administrator;

    /** Runs in the enclave that sealed the authority, which after an upgrade is not the caller's. */
    TeamAdministrator(KnownTeam known, Engine callers, Key key) throws IOException {
        Custody custody = new Custody(known);
        this.known = known;
        this.engine = custody.open(custody.sealer());
        try (Key recipient = engine.generate()) {
            byte[] handed = callers.seal(engine.publicKeys(recipient), HANDOVER, key);
            this.profileKey = engine.unseal(recipient, HANDOVER, handed).orElseThrow();
        } catch (RuntimeException e) {
            engine.close();
            throw e;
        }
        this.administrator =
                new Administrator(known, engine, profileKey, InstantSource.system(), new Upkeep(known), _ -> {});
    }

    static Key auditorKey(Engine engine, Key profileKey) {
        return engine.derive(profileKey, Context.of("library-auditor"));
    }

    /** What members must be told in order to join. It is no secret, but must not come to them through the folder. */
    public String teamCode() {
        return known.code().toString();
    }

    /** Enrols the device that has this {@linkplain TeamMember#deviceCode code}. One that is enrolled stays so. */
    public void approve(String address, String deviceCode) throws IOException {
        try (Key auditorKey = auditorKey(engine, profileKey)) {
            administrator.approve(Address.parse(address), Code.parse(deviceCode), auditorKey);
        }
    }

    /** Voids all of a person's devices, as when one is lost. They keep their groups, and join again. */
    public void reset(String address) throws IOException {
        administrator.reset(List.of(Address.parse(address)));
    }

    /** Creates a group. Its members need not have joined yet. */
    public void createGroup(String group, Collection<String> addresses) throws IOException {
        administrator.createGroup(group, parse(addresses));
    }

    /** Adds those who are not members yet. They get the group's earlier keys too. */
    public void add(String group, Collection<String> addresses) throws IOException {
        administrator.add(group, parse(addresses));
    }

    /** Removes all of them, or nobody if one is not a member, and gives the group a key that they cannot get. */
    public void remove(String group, Collection<String> addresses) throws IOException {
        administrator.remove(group, parse(addresses));
    }

    /** A group's addresses, sorted. */
    public List<String> members(String group) throws IOException {
        TeamState state = Team.read(known).current();
        return state.members(state.groupNamed(group)).stream()
                .map(Address::text)
                .sorted()
                .toList();
    }

    /**
     * Puts back what this profile has written or seen and the team's folder has lost, as after a restore from a backup,
     * and merges a forked log. Until then every change, and every member's {@link TeamMember#currentKey}, may be refused
     * with {@code SYNCING}. It loses nothing, and is harmless on a sound team.
     */
    public void repair() throws IOException {
        new TeamCheck(known).putBack();
        administrator.merge(Merger.NO_CONSENT);
    }

    /** Wipes its copy of the profile's key. */
    @Override
    public void close() {
        engine.close();
    }

    private static List<Address> parse(Collection<String> addresses) throws CloisterException {
        List<Address> parsed = new ArrayList<>(addresses.size());
        for (String address : addresses) {
            parsed.add(Address.parse(address));
        }
        return parsed;
    }
}
