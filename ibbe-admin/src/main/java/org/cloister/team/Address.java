package org.cloister.team;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;

/**
 * The e-mail address by which a team knows a person. Get one from {@link #parse}.
 *
 * @param text trimmed, lower-cased and NFC
 */
public record Address(String text) implements Comparable<Address> {
    private static final int MAX_BYTES = 254;

    /** Leaves out separators, and what is invisible: two addresses that look alike should be alike. */
    private static final String PART = "[^@<>()\\[\\],;:\"\\\\\\p{Z}\\p{C}\\uFFFD]++";

    private static final Pattern SHAPE = Pattern.compile(PART + "@(?!\\.)(?!.*\\.\\.)" + PART + "(?<!\\.)");

    /** Normalises what a person typed, and refuses what is not an e-mail address. */
    public static Address parse(String typed) throws CloisterException {
        String text = Normalizer.normalize(typed.strip().toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
        if (text.getBytes(UTF_8).length > MAX_BYTES) {
            throw CloisterException.invalidInput("An e-mail address has at most " + MAX_BYTES + " bytes, and \""
                    + text.substring(0, 40) + "...\" has more.");
        }
        if (!SHAPE.matcher(text).matches()) {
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
}
