package org.cloister.team.internal.model;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.record.Id;
import org.jspecify.annotations.Nullable;

/** A 125-bit fingerprint of a team or a device, for people to compare by a channel that storage cannot touch. */
public final class Code {
    private static final int LENGTH = 25;

    private final String digits;

    private Code(String digits) {
        this.digits = digits;
    }

    public static Code of(Context context) {
        return new Code(Crockford.encode(Id.hash(context).bytes(), LENGTH));
    }

    /** Forgives letter case, spaces, dashes, and O, I or L for 0 and 1. */
    public static Code parse(String typed) throws CloisterException {
        return new Code(Crockford.digitsIn(typed, LENGTH)
                .orElseThrow(() -> CloisterException.invalidInput("\"" + typed.strip() + "\" is not a code. A code is"
                        + " five groups of five letters and digits; check it with the person who gave it to you.")));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Code code && digits.equals(code.digits);
    }

    @Override
    public int hashCode() {
        return digits.hashCode();
    }

    @Override
    public String toString() {
        return Crockford.inGroupsOf(5, digits);
    }
}
