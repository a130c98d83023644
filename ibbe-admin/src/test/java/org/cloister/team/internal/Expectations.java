package org.cloister.team.internal;

import java.util.Set;
import org.cloister.team.internal.model.Expectation;

/** What an auditor expects without any option. */
public final class Expectations {
    private Expectations() {}

    /** A build that this machine knows, on a platform that is up to date. */
    public static Expectation usual(boolean allowUnprotected) {
        return new Expectation(Set.of(), Set.of(), null, allowUnprotected);
    }
}
