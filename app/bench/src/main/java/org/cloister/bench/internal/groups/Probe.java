package org.cloister.bench.internal.groups;

import java.io.IOException;
import java.time.Instant;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Key;
import org.cloister.team.internal.change.Enrolment;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamFolder;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.member.Member;
import org.cloister.team.internal.member.OwnDevice;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.vault.internal.usecase.TeamView;

/** A real device with a profile of its own, but no password to stretch. Its keys last as long as the lab's engine. */
final class Probe {
    private final Lab lab;
    private final TeamView team;
    private final Key profileKey;
    private final Applicant applicant;
    private final OwnDevice device;
    private KnownTeam known;
    private Member member;

    /** Asks to be enrolled. */
    Probe(Lab lab, TeamView team, Address address) throws IOException {
        this.lab = lab;
        this.team = team;
        this.profileKey = lab.engine().generate();
        this.known = pin(lab, team);
        new Enrolment(known).request(address, lab.engine(), profileKey, Instant.now());
        this.device = OwnDevice.of(known).orElseThrow();
        this.applicant = new Applicant(address, device.device().code(known.id()));
        this.member = new Member(known, device, lab.engine(), profileKey);
    }

    Applicant applicant() {
        return applicant;
    }

    /** A refusal alone would prove little, so it also tries the keys that it got earlier. */
    boolean opens(String groupName) throws IOException {
        Team log = Team.read(known);
        TeamState state = log.current();
        Group group = state.groupNamed(groupName);
        try {
            member.enter(log, group.id(), groupName);
        } catch (CloisterException e) {
            if (e.reason() != CloisterException.Reason.NO_ACCESS) {
                throw e;
            }
        }
        return member.keyOf(state.epochOf(group), log).isPresent();
    }

    /** Moves the device to an empty profile. */
    void forget() throws IOException {
        member.close();
        known = pin(lab, team);
        member = new Member(known, device, lab.engine(), profileKey);
    }

    private static KnownTeam pin(Lab lab, TeamView team) throws IOException {
        return KnownTeam.at(lab.newPath("member"), new TeamFolder(team.folder()).charter(team.code()), team.folder())
                .pin();
    }
}
