package org.cloister.team.internal.dcap;

import java.util.List;
import org.cloister.team.internal.model.TcbStatus;

/**
 * What a real SGX processor says of an enclave. Whether it is the right enclave, and whether the platform's status will
 * do, is for the caller to decide.
 *
 * @param debug whether its host can read its memory
 * @param advisories Intel's security advisories that explain the status
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record VerifiedQuote(
        byte[] measurement, boolean debug, byte[] reportData, TcbStatus status, List<String> advisories) {}
