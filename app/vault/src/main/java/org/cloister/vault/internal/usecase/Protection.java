package org.cloister.vault.internal.usecase;

import org.cloister.team.internal.dcap.QuoteVerifier;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.trust.TrustFolder;
import org.jspecify.annotations.Nullable;

/** Whether a team's authority is hidden from its administrators. Only a certificate with a good quote says so (R2). */
record Protection(Charter charter, @Nullable Attestation certificate) {
    static Protection of(KnownTeam known, TrustFolder trust) {
        return new Protection(
                known.charter(), trust.certified(QuoteVerifier.intel()).orElse(null));
    }

    boolean isProtected() {
        return certificate != null && certificate.isProtected();
    }

    String sentence() {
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
