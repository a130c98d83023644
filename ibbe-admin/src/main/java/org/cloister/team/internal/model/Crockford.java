package org.cloister.team.internal.model;

import java.math.BigInteger;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import org.cloister.crypto.internal.text.Normal;

/** Crockford's base 32, which has no I, L, O or U, for what people read out or paste. */
final class Crockford {
    private static final String DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    private static final int BITS_PER_DIGIT = 5;

    private Crockford() {}

    /** The first digits of the bytes, highest bits first. */
    static String encode(byte[] bytes, int length) {
        BigInteger number = new BigInteger(1, bytes);
        StringBuilder digits = new StringBuilder();
        for (int i = 1; i <= length; i++) {
            int digit = number.shiftRight(bytes.length * Byte.SIZE - i * BITS_PER_DIGIT)
                    .intValue();
            digits.append(DIGITS.charAt(digit & (DIGITS.length() - 1)));
        }
        return digits.toString();
    }

    /** The whole bytes that the digits hold. */
    static byte[] decode(String digits) {
        BigInteger number = BigInteger.ZERO;
        for (int i = 0; i < digits.length(); i++) {
            number = number.shiftLeft(BITS_PER_DIGIT).or(BigInteger.valueOf(DIGITS.indexOf(digits.charAt(i))));
        }
        int bits = digits.length() * BITS_PER_DIGIT;
        byte[] bytes = new byte[bits / Byte.SIZE];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = number.shiftRight(bits - (i + 1) * Byte.SIZE).byteValue();
        }
        return bytes;
    }

    /** Forgives letter case, spaces, dashes, and O, I or L for 0 and 1. Empty unless that leaves so many digits. */
    static Optional<String> digitsIn(String typed, int length) {
        String digits = Normal.of(typed, Normalizer.Form.NFKC)
                .toUpperCase(Locale.ROOT)
                .replaceAll("[\\s\\p{Z}\\p{Pd}\\p{Cf}]", "")
                .replace('O', '0')
                .replaceAll("[IL]", "1");
        boolean good = digits.length() == length && digits.chars().allMatch(digit -> DIGITS.indexOf(digit) >= 0);
        return good ? Optional.of(digits) : Optional.empty();
    }

    static String inGroupsOf(int size, String digits) {
        return digits.replaceAll("(.{" + size + "})(?=.)", "$1-");
    }
}
