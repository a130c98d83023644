package org.cloister.crypto.internal.policy;

import java.util.regex.Matcher;
import org.cloister.crypto.CloisterException;

/** A cursor in the text of a policy or of attributes. It always stands on a token, or at the end. */
final class Tokens {
    private final String source;
    private final String subject;
    private int position;

    /** @param subject what errors call the text */
    Tokens(String source, String subject) {
        this.source = source;
        this.subject = subject;
        advance(0);
    }

    int position() {
        return position;
    }

    boolean atEnd() {
        return position == source.length();
    }

    boolean atQuote() {
        return source.startsWith("\"", position) || source.startsWith("'", position);
    }

    /** Moves past the symbol, if it is next. */
    boolean take(String symbol) {
        boolean next = source.startsWith(symbol, position);
        advance(next ? symbol.length() : 0);
        return next;
    }

    /** Moves past the keyword, in either letter case, if it is next. */
    boolean takeKeyword(String keyword) {
        String word = peekWord();
        return word.equalsIgnoreCase(keyword) && take(word);
    }

    /** Empty if something else is next. */
    String peekWord() {
        Matcher word = Words.BARE.matcher(source).region(position, source.length());
        return word.lookingAt() ? word.group() : "";
    }

    String word() {
        String word = peekWord();
        advance(word.length());
        return word;
    }

    /** The text between the quote that is next and its twin. */
    String quoted() throws CloisterException {
        char quote = source.charAt(position);
        StringBuilder text = new StringBuilder();
        for (int i = position + 1; i < source.length(); i++) {
            char c = source.charAt(i);
            if (c == quote) {
                advance(i + 1 - position);
                return text.toString();
            }
            if (c == '\\' && i + 1 < source.length()) {
                c = source.charAt(++i);
                if (c != '\\' && c != '"' && c != '\'') {
                    throw error(i - 1, "a backslash escapes only a quote or another backslash. Double it");
                }
            }
            text.append(c);
        }
        throw error(position, "this quote is never closed. Add its twin after the text");
    }

    CloisterException expected(String what) {
        return error(position, "expected " + what + (atEnd() ? ", but the text ends" : ""));
    }

    /** Columns count characters, from 1. The message repeats nothing of the text, which may be anything. */
    CloisterException error(int at, String problem) {
        int column = source.codePointCount(0, at) + 1;
        return CloisterException.invalidInput("In the " + subject + ", at column " + column + ": " + problem + ".");
    }

    private void advance(int length) {
        position += length;
        while (!atEnd() && isSpace(source.charAt(position))) {
            position++;
        }
    }

    /** Text from a web page has no-break spaces, which Java does not count as white space. */
    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
}
