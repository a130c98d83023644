package org.cloister.crypto.internal.policy;

/** What a condition asks of a name. Each has its number in the binary form, and its symbol in text. */
public enum Relation {
    PRESENT(1, ""),
    TEXT(2, "="),
    EQUAL(3, "="),
    LESS(4, "<"),
    AT_MOST(5, "<="),
    GREATER(6, ">"),
    AT_LEAST(7, ">=");

    private final int code;
    private final String symbol;

    Relation(int code, String symbol) {
        this.code = code;
        this.symbol = symbol;
    }

    public byte code() {
        return (byte) code;
    }

    String symbol() {
        return symbol;
    }

    boolean isNumeric() {
        return code >= EQUAL.code;
    }

    /** Whether only a policy may use it. */
    boolean isComparison() {
        return code > EQUAL.code;
    }
}
