package org.cloister.crypto.internal.storage;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;

/** Chooses which of several refusals to report. */
public final class Obstacles {
    /** What waiting will not cure comes first. */
    private static final List<Reason> GRAVEST_FIRST = List.of(
            Reason.UNSUPPORTED,
            Reason.DAMAGED,
            Reason.SYNCING,
            Reason.NO_ACCESS,
            Reason.WRONG_PASSWORD,
            Reason.INVALID_INPUT);

    private Obstacles() {}

    /** Adds a refusal unless there is one for that reason already: only one is reported, and a flood makes millions. */
    public static void note(Collection<CloisterException> refusals, CloisterException refusal) {
        if (refusals.stream().noneMatch(earlier -> earlier.reason() == refusal.reason())) {
            refusals.add(refusal);
        }
    }

    public static Optional<CloisterException> gravest(Collection<CloisterException> refusals) {
        return refusals.stream().min(Comparator.comparingInt(refusal -> GRAVEST_FIRST.indexOf(refusal.reason())));
    }

    public static void throwGravest(Collection<CloisterException> refusals) throws CloisterException {
        Optional<CloisterException> gravest = gravest(refusals);
        if (gravest.isPresent()) {
            throw gravest.get();
        }
    }
}
