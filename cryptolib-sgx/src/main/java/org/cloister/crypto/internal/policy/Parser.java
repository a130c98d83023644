package org.cloister.crypto.internal.policy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.cloister.crypto.CloisterException;

/** The grammar of {@code docs/policies.md}, by recursive descent. */
public final class Parser {
    private final Tokens tokens;
    private final ConditionParser conditions;
    private int openParentheses;

    private Parser(String text, String subject) throws CloisterException {
        tokens = new Tokens(text, subject);
        if (text.length() > Limits.CHARACTERS) {
            throw tokens.error(Limits.CHARACTERS, "there is room for " + Limits.CHARACTERS + " characters. Use fewer");
        }
        conditions = new ConditionParser(tokens);
    }

    public static Formula policy(String text) throws CloisterException {
        Parser parser = new Parser(text, "policy");
        Formula formula = parser.disjunction();
        parser.end("\"and\", \"or\" or the end");
        return formula;
    }

    /** Distinct, and in the order of their bytes. */
    public static List<Condition> attributes(String text) throws CloisterException {
        Parser parser = new Parser(text, "attributes");
        List<Condition> attributes = parser.attributes();
        parser.end("a comma or the end");
        return attributes;
    }

    private List<Condition> attributes() throws CloisterException {
        SortedSet<Condition> attributes = new TreeSet<>(Encoding.ORDER);
        Map<String, Condition> numbers = new HashMap<>();
        do {
            int start = tokens.position();
            Condition attribute = conditions.next(attributes);
            if (attribute.relation().isComparison()) {
                throw tokens.error(start, "only a policy compares. Give the attribute its value with \"=\"");
            }
            if (attribute.relation().isNumeric()
                    && !numbers.computeIfAbsent(attribute.name(), _ -> attribute)
                            .equals(attribute)) {
                throw tokens.error(start, "this name already has a number, and takes only one");
            }
            attributes.add(attribute);
        } while (tokens.take(","));
        return List.copyOf(attributes);
    }

    private Formula disjunction() throws CloisterException {
        int start = tokens.position();
        List<Formula> children = new ArrayList<>();
        do {
            children.add(conjunction());
        } while (tokens.takeKeyword("or"));
        return gate(start, 1, children);
    }

    private Formula conjunction() throws CloisterException {
        int start = tokens.position();
        List<Formula> children = new ArrayList<>();
        do {
            children.add(term());
        } while (tokens.takeKeyword("and"));
        return gate(start, children.size(), children);
    }

    private Formula term() throws CloisterException {
        if (tokens.peekWord().matches("[0-9]{1,9}")) {
            return threshold();
        }
        if (!open()) {
            return conditions.next(Set.of());
        }
        Formula inner = disjunction();
        close("\"and\", \"or\" or \")\"");
        return inner;
    }

    private Formula threshold() throws CloisterException {
        int start = tokens.position();
        int threshold = Integer.parseInt(tokens.word());
        if (!tokens.takeKeyword("of") || !open()) {
            throw tokens.expected("a list, as in \"2 of (a, b, c)\"");
        }
        List<Formula> children = new ArrayList<>();
        do {
            children.add(disjunction());
        } while (tokens.take(","));
        close("\"and\", \"or\", a comma or \")\"");
        if (threshold < 1 || threshold > children.size()) {
            throw tokens.error(start, "expected a number from 1 to " + children.size() + ", the length of the list");
        }
        return gate(start, threshold, children);
    }

    private Formula gate(int start, int threshold, List<Formula> children) throws CloisterException {
        Formula gate = Gate.of(threshold, children);
        checkDepth(start, gate.depth());
        return gate;
    }

    private boolean open() throws CloisterException {
        int start = tokens.position();
        boolean opened = tokens.take("(");
        if (opened) {
            checkDepth(start, ++openParentheses);
        }
        return opened;
    }

    private void close(String expected) throws CloisterException {
        if (!tokens.take(")")) {
            throw tokens.expected(expected);
        }
        openParentheses--;
    }

    private void end(String expected) throws CloisterException {
        if (!tokens.atEnd()) {
            throw tokens.expected(expected);
        }
    }

    private void checkDepth(int start, int depth) throws CloisterException {
        if (depth > Limits.DEPTH) {
            throw tokens.error(start, "this nests more than " + Limits.DEPTH + " levels deep. Make it flatter");
        }
    }
}
