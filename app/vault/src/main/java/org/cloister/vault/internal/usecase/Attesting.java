package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.util.Optional;
import org.cloister.team.internal.format.Evidence;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.Expectation;
import org.cloister.team.internal.trust.Certifier;
import org.cloister.team.internal.trust.Keeper;

/** Showing which enclave holds a team's authority: an administrator leaves evidence, and the auditor certifies it. */
public final class Attesting {
    private final Workspace workspace;
    private final KnownTeam known;

    Attesting(Workspace workspace, KnownTeam known) {
        this.workspace = workspace;
        this.known = known;
    }

    /**
     * Does this profile's part, or both parts if it has both roles. An auditor who does not administer certifies the
     * newest evidence.
     *
     * @return what was certified; empty if that is left to a separate auditor
     */
    public Optional<Attestation> attest(Expectation expected) throws IOException {
        Roles roles = new Roles(workspace, known);
        if (!known.isAdministered()) {
            return Optional.of(roles.asCertifier(expected, Certifier::certifyNewest));
        }
        Evidence evidence = roles.asKeeper(Keeper::attest);
        return roles.audits()
                ? Optional.of(roles.asCertifier(expected, certifier -> certifier.certify(evidence)))
                : Optional.empty();
    }
}
