package org.cloister.team.internal.trust;

import org.cloister.team.internal.dcap.QuoteVerifier;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.model.Attestation;
import org.jspecify.annotations.Nullable;

/** Whether a team's authority is hidden from its administrators. Only a certificate with a good quote says so (R2). */
public record Protection(Charter charter, @Nullable Attestation certificate) {
    public static Protection of(KnownTeam known, TrustFolder trust) {
        return new Protection(
                known.charter(), trust.certified(QuoteVerifier.intel()).orElse(null));
    }

    public boolean isProtected() {
        return certificate != null && certificate.isProtected();
    }

    public String sentence() {
        if (isProtected()) {
            return "The team's authority is inside an SGX enclave that its auditor has certified, hidden from its"
                    + " administrators.";
        }
        return charter.claimsProtection()
                ? "The team " + charter.name() + " says that it runs on SGX hardware, but no attestation proves it,"
                        + " so it counts as unprotected."
                : "The team " + charter.name() + " is unprotected: it runs on the "
                        + (charter.debug() ? "debug " : "") + charter.engine()
                        + " engine, where a determined administrator can extract its keys.";
    }
}
