package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.util.Optional;
import org.cloister.team.internal.format.TeamKey;
import org.cloister.team.internal.log.KnownTeam;

/** Finds the teams that an access list names. A list never says where a team's folder is (R5). */
public interface TeamDirectory {
    /** The team that this profile knows by exactly this id and key. */
    Optional<KnownTeam> find(TeamKey team) throws IOException;
}
