package org.cloister.team.internal.model.lists;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.cloister.crypto.internal.text.Normal;

/** Trims, compares and shows what a list holds. */
final class Text {
    private static final int MAX_SHOWN = 100;
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Z}&&[^ ]]");

    private Text() {}

    /** Includes the no-break spaces and invisible marks that come along when text is pasted. */
    static boolean isPadding(char c) {
        if (c > ' ' && c <= '~') {
            return false;
        }
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT;
    }

    static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isPadding(text.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** Without case, accents, spaces and punctuation: "E-Mail Address" is "emailaddress". */
    static String keyword(String text) {
        StringBuilder word = new StringBuilder(text.length());
        String decomposed = Normal.of(text, Normalizer.Form.NFKD);
        for (int i = 0; i < decomposed.length(); i++) {
            if (Character.isLetterOrDigit(decomposed.charAt(i))) {
                word.append(Character.toLowerCase(decomposed.charAt(i)));
            }
        }
        return word.toString();
    }

    static String figure(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** Quoted, short, and with nothing in it that a terminal would hide or obey. */
    static String quote(String text) {
        String shown = text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text;
        return '"'
                + INVISIBLE
                        .matcher(shown.replace('\t', ' '))
                        .replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0)))
                + '"';
    }
}
