package org.cloister.team.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.text.Normal;

/**
 * The e-mail address by which a team knows a person. Get one from {@link #parse}.
 *
 * @param text trimmed, lower-cased and NFC
 */
public record Address(String text) implements Comparable<Address> {
    public static final int MAX_BYTES = 254;

    private static final String SEPARATORS = "@<>()[],;:\"\\";

    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Z}\\p{C}\\uFFFD]");

    /** Normalises what a person typed, and refuses what is not an e-mail address. */
    public static Address parse(String typed) throws CloisterException {
        String text = Normal.composed(typed.strip().toLowerCase(Locale.ROOT));
        if (text.getBytes(UTF_8).length > MAX_BYTES) {
            throw CloisterException.invalidInput("An e-mail address has at most " + MAX_BYTES + " bytes, and \""
                    + text.substring(0, 40) + "...\" has more.");
        }
        if (!isWellFormed(text)) {
            throw CloisterException.invalidInput(
                    "\"" + typed.strip() + "\" is not an e-mail address. Write it as name@example.org.");
        }
        return new Address(text);
    }

    @Override
    public int compareTo(Address other) {
        return text.compareTo(other.text);
    }

    @Override
    public String toString() {
        return text;
    }

    /** Leaves out what is invisible: two addresses that look alike should be alike. Lists call this millions of times. */
    private static boolean isWellFormed(String text) {
        int at = text.indexOf('@');
        boolean ascii = true;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean usual = (c >= 'a' && c <= 'z') || (c >= '-' && c <= '9');
            if (!usual && i != at && SEPARATORS.indexOf(c) >= 0) {
                return false;
            }
            ascii &= c > ' ' && c <= '~';
        }
        return at > 0
                && at < text.length() - 1
                && text.charAt(at + 1) != '.'
                && !text.endsWith(".")
                && text.indexOf("..", at) < 0
                && (ascii || !INVISIBLE.matcher(text).find());
    }
}
