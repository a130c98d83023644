package org.cloister.server.monitor;

import java.io.IOException;
import java.time.Instant;
import org.cloister.crypto.AttributeEpoch;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.Attestation;
import org.cloister.team.internal.TrustFolder;
import org.cloister.team.internal.dcap.QuoteVerifier;
import org.cloister.team.internal.format.Certificate;
import org.cloister.team.machine.Certified;
import org.cloister.team.machine.Pcrs;
import org.cloister.vault.TeamView;
import org.cloister.vault.Workspace;
import org.jspecify.annotations.Nullable;

/**
 * Someone who would seal data for a team's nodes, and first attests its monitor. The team's code is all that is trusted.
 *
 * @param workspace need not know the team; if it does, withdrawals that it can see count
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
        } else if (isWithdrawn(shown.certificate().record().id())) {
            throw monitor.distrust("Its certificate was withdrawn.");
        } else if (!quoted(proof, certificate, nonce).includes(certificate.machine().pcrs())) {
            throw monitor.distrust("Its PCRs are not those that were certified.");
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
        Id root = proof.path()
                .rootOver(nonce)
                .orElseThrow(() -> monitor.distrust("Its path to our nonce is malformed."));
        AttributeEpoch epoch = proof.shared().epoch().epoch();
        byte[] expected = MonitorProof.qualifyingData(epoch, root, proof.path().size());
        try {
            return proof.shared().quote().verify(certificate.machine().key(), expected);
        } catch (CloisterException e) {
            throw monitor.distrust(e.getMessage());
        }
    }

    private boolean isWithdrawn(Id certificate) throws IOException {
        for (TeamView team : workspace.teams().list()) {
            if (team.code().equals(monitor.team())) {
                return team.machines().isWithdrawn(certificate.bytes());
            }
        }
        return false;
    }

    private static @Nullable Attestation enclaveOf(MonitorProof.Shared shown) {
        Certificate enclave = shown.enclave();
        return enclave == null
                ? null
                : TrustFolder.proved(shown.charter(), enclave, QuoteVerifier.intel())
                        .orElse(null);
    }
}
