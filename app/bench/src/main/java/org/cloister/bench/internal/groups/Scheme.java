package org.cloister.bench.internal.groups;

import java.io.IOException;
import java.util.List;
import org.cloister.bench.internal.Unit;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.scheme.Broadcast;

/**
 * Which subject a figure belongs to.
 *
 * @param partition 0 if the size follows the group's, or there are no partitions
 */
record Scheme(String subject, int partition) {
    static final Scheme HYBRID = new Scheme("hybrid", 0);
    static final Scheme ADAPTIVE = cloister(0);

    private static final int SMALLEST_PARTITION = 8;

    static Scheme cloister(int partition) {
        return new Scheme("cloister", partition);
    }

    /** Refuses a size that no group can have. */
    static List<Scheme> fixed(List<Integer> partitions) throws CloisterException {
        for (int size : partitions) {
            if (size < SMALLEST_PARTITION || size > Broadcast.MAX_MEMBERS) {
                throw CloisterException.invalidInput("--partition cannot be " + size + ". Give sizes from "
                        + SMALLEST_PARTITION + " to " + Broadcast.MAX_MEMBERS + ".");
            }
        }
        return partitions.stream().distinct().sorted().map(Scheme::cloister).toList();
    }

    Subject open(Lab lab) throws IOException {
        return equals(HYBRID) ? new HybridGroup(lab.engine(), lab.newPath("hybrid")) : new CloisterGroup(lab, this);
    }

    boolean isFixed() {
        return partition != 0;
    }

    /** For a table: the other conditions, then this one's. */
    String setting(String others) {
        return isFixed() ? others + " partition=" + partition : others;
    }

    /** For a plot. */
    String label() {
        return isFixed() ? "partitions of " + Unit.COUNT.format(partition) : subject;
    }
}
