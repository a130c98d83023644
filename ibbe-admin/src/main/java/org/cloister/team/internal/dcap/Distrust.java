package org.cloister.team.internal.dcap;

import java.time.Instant;
import org.cloister.crypto.CloisterException;

/** The refusals of this package, by what the auditor should do next. */
final class Distrust {
    private static final String FETCH = " Get current collateral for this platform from Intel, then try again.";

    private Distrust() {}

    static CloisterException ofQuote(String because) {
        return CloisterException.damaged("The quote does not verify: " + because + ". Do not certify this enclave.");
    }

    static CloisterException ofCollateral(String because) {
        return CloisterException.damaged("The collateral does not verify: " + because + "." + FETCH);
    }

    static CloisterException unfitCollateral(String because) {
        return CloisterException.invalidInput("The collateral cannot be used: " + because + "." + FETCH);
    }

    /** Old collateral would hide what Intel has revoked since. */
    static void requireCurrent(String what, Instant from, Instant until, Instant now) throws CloisterException {
        if (now.isBefore(from) || now.isAfter(until)) {
            throw unfitCollateral(
                    what + " holds from " + from + " to " + until + ", and this machine's clock says " + now);
        }
    }
}
