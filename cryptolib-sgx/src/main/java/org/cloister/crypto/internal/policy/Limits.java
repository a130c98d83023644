package org.cloister.crypto.internal.policy;

/** Counts the conditions of one policy or set. The enclave has the same limits, which bound its work and its replies. */
final class Limits {
    static final int CONDITIONS = 128;
    static final int NUMBERS = 16;
    static final int DEPTH = 16;

    /** Of the text, which the enclave never sees. The largest policy takes two thirds of it. */
    static final int CHARACTERS = 65_536;

    private int conditions;
    private int numbers;

    /** Counts one more, and says whether it fits. */
    boolean admit(Condition condition) {
        conditions++;
        numbers += condition.relation().isNumeric() ? 1 : 0;
        return conditions <= CONDITIONS && numbers <= NUMBERS;
    }
}
