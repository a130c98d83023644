package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Person;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.member.OwnDevice;
import org.cloister.team.internal.model.Oversight;
import org.cloister.team.internal.trust.Protection;
import org.cloister.team.internal.trust.TrustFolder;
import org.cloister.vault.internal.usecase.TeamStatus.Standing;

/** Gathers a {@link TeamStatus} from the newest state that is here, even if the team's folder is behind. */
final class TeamStatuses {
    private TeamStatuses() {}

    static TeamStatus of(KnownTeam known, boolean audits) throws IOException {
        Team team = Team.read(known);
        TeamState state = team.newest();
        Optional<OwnDevice> own = OwnDevice.of(known);
        Charter charter = known.charter();
        TrustFolder trust = new TrustFolder(known);
        Protection protection = Protection.of(known, trust);
        return new TeamStatus(
                charter.name(),
                known.folder().path(),
                known.code(),
                charter.created(),
                charter.engine(),
                protection.isProtected(),
                protection.sentence(),
                protection.certificate(),
                Survival.of(known, audits, trust),
                trust.replications(),
                new Oversight(charter.auditorKey(), charter.twoPerson()),
                known.isAdministered(),
                audits,
                own.isEmpty() ? null : describe(known, own.get().device(), state),
                state.entry().height() + 1,
                team.obstacle().map(CloisterException::getMessage).orElse(null));
    }

    private static TeamStatus.Device describe(KnownTeam known, Device device, TeamState state) throws IOException {
        Person person = state.person(device.identity().address());
        Standing standing = person.owns(device)
                ? Standing.ENROLLED
                : person.identity().equals(device.identity()) ? Standing.PENDING : Standing.VOIDED;
        return new TeamStatus.Device(device.identity().address(), device.code(known.id()), standing);
    }
}
