package org.cloister.server.internal.monitor;

import java.io.IOException;
import java.time.Instant;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.dcap.QuoteVerifier;
import org.cloister.team.internal.format.Certificate;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.machine.Certified;
import org.cloister.team.internal.model.machine.Pcrs;
import org.cloister.team.internal.trust.TrustFolder;
import org.cloister.vault.internal.usecase.Machines;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Workspace;
import org.jspecify.annotations.Nullable;

/**
 * Someone who would seal data for a team's nodes, and first attests its monitor. The team's code is all that is trusted.
 *
 * @param workspace need not know the team; if it does, the withdrawals and epochs that it can see count
 * @param allowUnprotected the user's consent to an authority that the monitor's host may be able to read (R2)
 */
public record Customer(Workspace workspace, MonitorLink monitor, boolean allowUnprotected) {
    public AttestedMonitor attest() throws IOException {
        Id nonce = Id.random();
        return verify(monitor.post(Routes.PROOF, nonce.bytes(), MonitorProof::read), nonce, Instant.now());
    }

    AttestedMonitor verify(MonitorProof proof, Id nonce, Instant now) throws IOException {
        MonitorProof.Shared shown = proof.shared();
        monitor.requireTeam(shown.charter().team());
        if (!(shown.certificate().certified() instanceof Certified.Monitor certificate)) {
            throw monitor.distrust("Its certificate is not a monitor's.");
        } else if (!now.isBefore(certificate.expires())) {
            throw monitor.distrust("Its certificate ended at " + certificate.expires() + ".");
        } else if (!quoted(proof, certificate, nonce)
                .includes(certificate.machine().pcrs())) {
            throw monitor.distrust("Its PCRs are not those that were certified.");
        }
        for (TeamView team : workspace.teams().list()) {
            if (team.code().equals(monitor.team())) {
                requireCurrent(shown, team.machines());
            }
        }
        AttestedMonitor attested = new AttestedMonitor(
                shown.charter().name(),
                shown.epoch().epoch(),
                certificate,
                enclaveOf(shown),
                proof.path().size());
        if (!attested.isProtected() && !allowUnprotected) {
            throw CloisterException.unsupported("Nothing proves that the authority of " + attested.team() + " is in an"
                    + " SGX enclave, so it counts as unprotected: its administrators could open whatever you seal. To"
                    + " accept that, use --allow-unprotected.");
        }
        return attested;
    }

    private Pcrs quoted(MonitorProof proof, Certified.Monitor certificate, Id nonce) throws CloisterException {
        Id root =
                proof.path().rootOver(nonce).orElseThrow(() -> monitor.distrust("Its path to our nonce is malformed."));
        MonitorProof.Shared shown = proof.shared();
        byte[] expected = MonitorProof.qualifyingData(
                shown.epoch().epoch(), shown.enclave(), root, proof.path().size());
        try {
            return shown.quote().verify(certificate.machine().key(), expected);
        } catch (CloisterException e) {
            throw monitor.distrust(e.getMessage());
        }
    }

    /** A profile that knows the team is not led back behind what it has seen (R7). */
    private void requireCurrent(MonitorProof.Shared shown, Machines known) throws IOException {
        if (known.isWithdrawn(shown.certificate().record().id().bytes())) {
            throw monitor.distrust("Its certificate was withdrawn.");
        } else if (known.hasEnded(shown.epoch().id().bytes())) {
            throw CloisterException.syncing("The monitor offers an attribute epoch that has ended, in which withdrawn"
                    + " keys still open data. Let its copy of the team's folder finish syncing, then try again.");
        }
    }

    private static @Nullable Attestation enclaveOf(MonitorProof.Shared shown) {
        Certificate enclave = shown.enclave();
        return enclave == null
                ? null
                : TrustFolder.proved(shown.charter(), enclave, QuoteVerifier.intel())
                        .orElse(null);
    }
}
