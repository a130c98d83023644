package org.cloister.team;

import java.math.BigInteger;
import java.text.Normalizer;
import java.util.Locale;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.record.Id;
import org.jspecify.annotations.Nullable;

/** A 125-bit fingerprint of a team or a device, for people to compare by a channel that storage cannot touch. */
public final class Code {
    /** Crockford's base 32, which has no I, L, O or U. */
    private static final String DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

    private static final int BITS_PER_DIGIT = 5;
    private static final int LENGTH = 25;

    private final String digits;

    private Code(String digits) {
        this.digits = digits;
    }

    public static Code of(Context context) {
        BigInteger hash = new BigInteger(1, Id.hash(context).bytes());
        StringBuilder digits = new StringBuilder();
        for (int i = 1; i <= LENGTH; i++) {
            int digit =
                    hash.shiftRight(Id.BYTES * Byte.SIZE - i * BITS_PER_DIGIT).intValue();
            digits.append(DIGITS.charAt(digit & (DIGITS.length() - 1)));
        }
        return new Code(digits.toString());
    }

    /** Forgives letter case, spaces, dashes, and O, I or L for 0 and 1. */
    public static Code parse(String typed) throws CloisterException {
        String digits = Normalizer.normalize(typed, Normalizer.Form.NFKC)
                .toUpperCase(Locale.ROOT)
                .replaceAll("[\\s\\p{Z}\\p{Pd}\\p{Cf}]", "")
                .replace('O', '0')
                .replaceAll("[IL]", "1");
        if (digits.length() != LENGTH || !digits.chars().allMatch(digit -> DIGITS.indexOf(digit) >= 0)) {
            throw CloisterException.invalidInput("\"" + typed.strip() + "\" is not a code. A code is five groups of"
                    + " five letters and digits; check it with the person who gave it to you.");
        }
        return new Code(digits);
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
        return digits.replaceAll("(.{5})(?=.)", "$1-");
    }
}
