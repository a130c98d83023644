package org.cloister.server.internal.monitor;

import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.machine.Certified;
import org.jspecify.annotations.Nullable;

/**
 * What a monitor has proved to a customer.
 *
 * @param team the team's name
 * @param epoch what to seal to: the newest attribute epoch that the monitor knew when it was asked
 * @param enclave what the auditor has certified of the team's enclave, if the evidence bears it out
 * @param batch how many customers shared the quote
 */
public record AttestedMonitor(
        String team,
        AttributeEpoch epoch,
        Certified.Monitor certificate,
        @Nullable Attestation enclave,
        int batch) {
    /** Whether the team's authority is hidden from the monitor's host (R2). */
    public boolean isProtected() {
        return enclave != null && enclave.isProtected();
    }
}
