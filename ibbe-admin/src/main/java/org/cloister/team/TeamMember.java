package org.cloister.team;

import java.io.IOException;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.member.Member;
import org.cloister.team.internal.member.OwnDevice;

/**
 * A device in a team, which gets the keys of its person's groups on any engine. Each call reads the team's folder anew.
 * It is refused with {@code NO_ACCESS} until the device is approved and once its person is out of the group, and with
 * {@code SYNCING} while the folder lacks what it needs. Safe for several threads.
 */
public final class TeamMember {
    private static final Pattern EPOCH = Pattern.compile("[0-9a-f]{64}");

    private final KnownTeam known;
    private final OwnDevice device;
    private final Engine engine;
    private final Key profileKey;

    TeamMember(KnownTeam known, OwnDevice device, Engine engine, Key profileKey) {
        this.known = known;
        this.device = device;
        this.engine = engine;
        this.profileKey = profileKey;
    }

    /** What the administrator must be told, not through the folder, in order to approve this device. */
    public String deviceCode() {
        return device.device().code(known.id()).toString();
    }

    /**
     * The key to encrypt with now. A removal replaces it, so ask before each use. There is none while the team's log is
     * forked, or behind what this profile has seen. A name that no group has, or none yet, is {@code INVALID_INPUT}.
     */
    public GroupKey currentKey(String group) throws IOException {
        Team team = Team.read(known);
        TeamState state = team.current();
        return keyOf(team, state.epochOf(state.groupNamed(group)));
    }

    /** The key of an {@linkplain GroupKey#epoch epoch} of that group, to decrypt what was encrypted in it. */
    public GroupKey keyOf(String group, String epoch) throws IOException {
        if (!EPOCH.matcher(epoch).matches()) {
            throw CloisterException.invalidInput("That is not an epoch. Give what GroupKey.epoch() returned.");
        }
        Team team = Team.read(known);
        GroupEpoch wanted =
                GroupEpoch.read(known.charter().key(), team.objects().read(Id.parse(epoch)));
        TeamState state = team.newest();
        if (state.group(wanted.group()).orElseThrow(() -> notInLog(group)).deleted()) {
            throw CloisterException.noAccess("That epoch is of a group that has been deleted, so nobody gets its key.");
        }
        Group named = state.groupNamed(group);
        if (!wanted.group().equals(named.id())) {
            throw CloisterException.damaged("That epoch is of another group than " + named.name()
                    + ". Do not trust the data that it came with.");
        }
        return keyOf(team, wanted);
    }

    /** What callers get is derived, so that it opens no vault that is shared with the same group. */
    private GroupKey keyOf(Team team, GroupEpoch epoch) throws IOException {
        Group group = team.newest().group(epoch.group()).orElseThrow();
        try (Member member = new Member(known, device, engine, profileKey)) {
            member.enter(team, group.id(), group.name());
            Key key = member.keyOf(epoch, team).orElseThrow(() -> notInLog(group.name()));
            return new GroupKey(epoch.id().toString(), engine.derive(key, Context.of("library-group-key")));
        }
    }

    private static CloisterException notInLog(String group) {
        return CloisterException.syncing("That epoch of " + group
                + " is not in the team's log yet. Let the team folder finish syncing, then try again.");
    }
}
