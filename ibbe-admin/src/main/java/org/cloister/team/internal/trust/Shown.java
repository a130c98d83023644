package org.cloister.team.internal.trust;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.team.internal.format.Evidence;

/** A statement, and each evidence that it came in. Anyone can wrap a statement anew, so no one of them decides. */
record Shown<T>(T statement, List<Evidence> wrappings) {
    /** More refusals than this would only bury each other. */
    private static final int MAX_TOLD = 3;

    /** Changes nothing if it refuses the evidence. */
    interface Use<R> {
        R of(Evidence evidence) throws IOException;
    }

    /** The first use that is not refused. */
    <R> R withAny(Use<R> use) throws IOException {
        List<CloisterException> refusals = new ArrayList<>();
        for (Evidence evidence : wrappings) {
            try {
                return use.of(evidence);
            } catch (CloisterException e) {
                refusals.add(e);
            }
        }
        CloisterException gravest = Obstacles.gravest(refusals).orElseThrow();
        if (refusals.size() == 1) {
            throw gravest;
        }
        String causes = refusals.stream()
                .map(CloisterException::getMessage)
                .distinct()
                .limit(MAX_TOLD)
                .collect(Collectors.joining(" "));
        throw new CloisterException(
                gravest.reason(), "The evidence came in several versions, and none will do. " + causes, gravest);
    }
}
