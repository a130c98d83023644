package org.cloister.team.internal.model;

import java.nio.file.Path;
import java.util.Set;
import org.cloister.crypto.internal.model.Measurement;
import org.jspecify.annotations.Nullable;

/**
 * What an auditor demands of an enclave's evidence.
 *
 * @param measurements the builds that will do; if none, this machine's build and those already certified for the team
 * @param tolerated the verdicts on the platform that will do besides {@link TcbStatus#UP_TO_DATE}
 * @param collateral a file of Intel's current lists for that platform; if null, they come from Intel's provider
 *     library, or without that with the evidence
 * @param allowUnprotected the auditor's consent to software, simulated or debug evidence (R2)
 */
public record Expectation(
        Set<Measurement> measurements,
        Set<TcbStatus> tolerated,
        @Nullable Path collateral,
        boolean allowUnprotected) {}
