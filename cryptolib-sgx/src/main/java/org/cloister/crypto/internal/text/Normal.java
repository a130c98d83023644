package org.cloister.crypto.internal.text;

import java.text.Normalizer;

/** Unicode's normal forms, for what must be short. Sorting a run of accents takes time that is quadratic in its length. */
public final class Normal {
    /** No form shrinks this to the 254 bytes of the longest name, address or code. */
    private static final int MAX_LENGTH = 1024;

    private Normal() {}

    public static String composed(String text) {
        return of(text, Normalizer.Form.NFC);
    }

    /** A text that is too long to be of use comes back as it is, for the caller's own check to refuse. */
    public static String of(String text, Normalizer.Form form) {
        return text.length() > MAX_LENGTH ? text : Normalizer.normalize(text, form);
    }
}
