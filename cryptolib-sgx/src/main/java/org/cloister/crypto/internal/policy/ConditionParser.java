package org.cloister.crypto.internal.policy;

import static org.cloister.crypto.internal.policy.Relation.AT_LEAST;
import static org.cloister.crypto.internal.policy.Relation.AT_MOST;
import static org.cloister.crypto.internal.policy.Relation.EQUAL;
import static org.cloister.crypto.internal.policy.Relation.GREATER;
import static org.cloister.crypto.internal.policy.Relation.LESS;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.text.Normal;

/** Reads the conditions of one policy or set, for as long as the limits allow. */
final class ConditionParser {
    /** A symbol stands before any that it starts with. */
    private static final List<Relation> OPERATORS = List.of(AT_MOST, AT_LEAST, LESS, GREATER, EQUAL);

    private static final String LARGEST = Long.toUnsignedString(-1);

    private final Tokens tokens;
    private final Limits limits = new Limits();

    ConditionParser(Tokens tokens) {
        this.tokens = tokens;
    }

    /** Reads one, which takes no room if it is among those already {@code counted}. */
    Condition next(Set<Condition> counted) throws CloisterException {
        int start = tokens.position();
        Condition condition = about(name());
        if (!condition.canBeMet()) {
            throw tokens.error(start, "no number meets this, since numbers run from 0 to " + LARGEST);
        }
        if (!counted.contains(condition) && !limits.admit(condition)) {
            throw tokens.error(
                    start,
                    "there is room for " + Limits.CONDITIONS + " attributes, " + Limits.NUMBERS
                            + " of them with numbers. Use fewer");
        }
        return condition;
    }

    private String name() throws CloisterException {
        int start = tokens.position();
        if (tokens.peekWord().isEmpty() || Words.isKeyword(tokens.peekWord())) {
            throw tokens.expected("an attribute");
        }
        String name = tokens.word().toLowerCase(Locale.ROOT);
        if (!Words.isName(name)) {
            throw tokens.error(
                    start,
                    "a name starts with a letter from a to z, and has up to " + Words.MAX_NAME_LENGTH
                            + " of those, digits, \"_\", \"-\" and \".\"");
        }
        return name;
    }

    private Condition about(String name) throws CloisterException {
        for (Relation operator : OPERATORS) {
            if (tokens.take(operator.symbol())) {
                return operator == EQUAL
                                && !Words.INTEGER.matcher(tokens.peekWord()).matches()
                        ? new Condition(Relation.TEXT, name, text(), 0)
                        : new Condition(operator, name, "", number(operator));
            }
        }
        return new Condition(Relation.PRESENT, name, "", 0);
    }

    private String text() throws CloisterException {
        int start = tokens.position();
        if (!tokens.atQuote() && (tokens.peekWord().isEmpty() || Words.isKeyword(tokens.peekWord()))) {
            throw tokens.expected("a number, a word or text in quotes");
        }
        String text = Normal.composed(tokens.atQuote() ? tokens.quoted() : tokens.word());
        if (!Words.isText(text)) {
            throw tokens.error(start, "text has 1 to " + Words.MAX_TEXT_BYTES + " bytes and no control characters");
        }
        return text;
    }

    /** Leading zeros are refused: whoever writes 007 may well mean something else than 7. */
    private long number(Relation operator) throws CloisterException {
        String digits = tokens.peekWord();
        boolean fits = digits.length() < LARGEST.length() || digits.compareTo(LARGEST) <= 0;
        if (!digits.matches("0|[1-9][0-9]{0,19}") || !fits) {
            throw tokens.expected("a whole number from 0 to " + LARGEST + " with no sign or leading zero"
                    + (operator == EQUAL ? ", or text in quotes" : ""));
        }
        return Long.parseUnsignedLong(tokens.word());
    }
}
