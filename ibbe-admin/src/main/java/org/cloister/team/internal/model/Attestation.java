package org.cloister.team.internal.model;

import java.time.Instant;
import java.util.List;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.model.Measurement;
import org.jspecify.annotations.Nullable;

/**
 * What an enclave's evidence showed when it was checked.
 *
 * @param administrator whose enclave it is
 * @param isProtected whether a quote proves SGX hardware outside debug mode; otherwise the rest is the host's word
 * @param measurement null on {@code software}
 * @param earlier the other builds that the authority has been in
 * @param platform Intel's verdict, if there is a quote
 * @param advisories Intel's reasons for that verdict
 */
public record Attestation(
        Instant checked,
        String administrator,
        EngineKind engine,
        boolean isProtected,
        @Nullable Measurement measurement,
        List<Measurement> earlier,
        @Nullable TcbStatus platform,
        List<String> advisories) {}
