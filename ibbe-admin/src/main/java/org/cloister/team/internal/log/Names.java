package org.cloister.team.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.text.Normal;

/** The names of teams and groups. */
public final class Names {
    private static final int MAX_BYTES = 128;

    private Names() {}

    /** Whether a person would take the two for one name. */
    public static boolean areAlike(String stored, String typed) {
        return stored.equalsIgnoreCase(normalise(typed));
    }

    static String normalise(String typed) {
        return Normal.composed(typed.strip());
    }

    /** Normalises a new name, and refuses one that could not be shown on one line. */
    public static String check(String typed) throws CloisterException {
        String name = normalise(typed);
        if (name.isEmpty()
                || name.getBytes(UTF_8).length > MAX_BYTES
                || name.chars().anyMatch(Character::isISOControl)) {
            throw CloisterException.invalidInput(
                    "A name has 1 to " + MAX_BYTES + " bytes and no control characters. Choose another.");
        }
        return name;
    }

    /** Shortens a label that the user did not choose as a name, such as an address, until it is one. */
    public static String fit(String label) {
        String name = label;
        while (name.getBytes(UTF_8).length > MAX_BYTES) {
            name = name.substring(0, name.offsetByCodePoints(name.length(), -1));
        }
        return name;
    }
}
