package org.cloister.crypto.internal.enclave;

import static org.cloister.crypto.CloisterException.damaged;
import static org.cloister.crypto.CloisterException.invalidInput;
import static org.cloister.crypto.CloisterException.syncing;
import static org.cloister.crypto.CloisterException.unsupported;

import org.cloister.crypto.CloisterException;

/** Puts the authority's refusals into words. The numbers are those of {@code util/status.h}. */
final class Refusals {
    private Refusals() {}

    static CloisterException explain(int status) {
        return switch (status) {
            case Status.MALFORMED ->
                invalidInput("The enclave refused a malformed or oversized request. Check the names and addresses.");
            case Status.NOT_AUTHENTIC ->
                damaged("A record of the team failed verification in the enclave. Restore it from a backup.");
            case Status.MISSING_OBJECT ->
                syncing("A record of the team has not arrived. Let the team folder sync, and try again.");
            case Status.OUT_OF_MEMORY ->
                unsupported("The change is too large for the enclave's memory. Make it in smaller steps.");
            case Status.UNSUPPORTED ->
                unsupported("This enclave does not support that request, or the version of a record that it needs.");
            default -> throw Status.unexpected(status);
        };
    }
}
