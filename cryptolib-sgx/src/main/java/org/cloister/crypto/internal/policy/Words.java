package org.cloister.crypto.internal.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What names and texts may be, and how text is written. */
final class Words {
    static final int MAX_NAME_LENGTH = 64;
    static final int MAX_TEXT_BYTES = 128;

    /** A name, a keyword, a number, or text that needs no quotes. */
    static final Pattern BARE = Pattern.compile("[\\p{L}\\p{M}\\p{N}_.:/@+-]+");
    /** What is never taken for text without quotes. */
    static final Pattern INTEGER = Pattern.compile("[+-]?\\p{Nd}+");

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_.-]*");
    private static final Set<String> KEYWORDS = Set.of("and", "or", "of");

    private Words() {}

    static boolean isKeyword(String word) {
        return KEYWORDS.contains(word.toLowerCase(Locale.ROOT));
    }

    static boolean isName(String name) {
        return name.length() <= MAX_NAME_LENGTH && NAME.matcher(name).matches() && !isKeyword(name);
    }

    static boolean isText(String text) {
        return !text.isEmpty()
                && text.getBytes(UTF_8).length <= MAX_TEXT_BYTES
                && text.codePoints()
                        .noneMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE);
    }

    static String quoteIfNeeded(String text) {
        boolean bare = BARE.matcher(text).matches() && !INTEGER.matcher(text).matches() && !isKeyword(text);
        return bare ? text : '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
