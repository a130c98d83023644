package org.cloister.bench.internal.serve;

import java.util.List;
import java.util.Locale;

/** What serves. */
enum Subject {
    NGINX,
    /** An {@code sgx} vault. */
    CLOISTER,
    /** The same, under rollback protection. */
    PROTECTED;

    static List<Subject> ours() {
        return List.of(CLOISTER, PROTECTED);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
