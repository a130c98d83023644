package org.cloister.bench.internal;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.jspecify.annotations.Nullable;

/** Checks what the user chose, before any work is done. */
public final class Choices {
    private static final int LARGEST = 1_000_000;

    private Choices() {}

    /** The constants that print as these names, or all of them if there is no name. */
    public static <E extends Enum<E>> Set<E> named(String option, List<String> names, Class<E> type)
            throws CloisterException {
        Set<E> chosen = EnumSet.allOf(type);
        List<String> known = chosen.stream().map(Enum::toString).toList();
        for (String name : names) {
            if (!known.contains(name)) {
                throw CloisterException.invalidInput(
                        option + " cannot be " + name + ". Choose from " + String.join(", ", known) + ".");
            }
        }
        chosen.removeIf(each -> !names.isEmpty() && !names.contains(each.toString()));
        return chosen;
    }

    public static @Nullable Integer number(String option, @Nullable Integer value) throws CloisterException {
        return number(option, value, LARGEST);
    }

    public static @Nullable Integer number(String option, @Nullable Integer value, int largest)
            throws CloisterException {
        if (value != null && (value < 1 || value > largest)) {
            throw CloisterException.invalidInput(
                    option + " cannot be " + value + ". Give a number from 1 to " + largest + ".");
        }
        return value;
    }
}
