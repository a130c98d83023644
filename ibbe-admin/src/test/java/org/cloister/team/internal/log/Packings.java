package org.cloister.team.internal.log;

import java.io.IOException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.DurableFiles;

/** Brings packing within reach of a short test. */
public final class Packings {
    private Packings() {}

    /** Holds for this profile from its next command on. */
    public static void setGrace(KnownTeam known, int entries) throws IOException {
        DurableFiles.write(
                known.packingFile(), new Draft(Kind.PACKING).u32(1, entries).unsigned());
    }
}
