package org.cloister.team.internal.model;

import java.time.Instant;
import java.util.List;

/**
 * A certificate that a team's auditor has issued to a person or to a server.
 *
 * @param serial in lower-case hexadecimal
 * @param names a person's address, or a server's host names
 */
public record TlsCertificate(String serial, boolean isServer, List<String> names, Instant expires, Status status) {
    /** Where several reasons against a certificate apply, the first counts. */
    public enum Status {
        REVOKED,
        /** Its person has been removed or reset since. */
        VOID,
        EXPIRED,
        VALID
    }
}
