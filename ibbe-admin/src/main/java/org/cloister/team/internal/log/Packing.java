package org.cloister.team.internal.log;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.DurableFiles;

/**
 * How often a profile packs a team's records.
 *
 * @param grace how many of the newest entries stay out of the archives, and keep their whole state
 */
public record Packing(int grace) {
    private static final Packing USUAL = new Packing(32);

    /** The most that one parcel holds. More than that is written as files of their own. */
    static final int MAX_PARCEL_BYTES = 1 << 20;

    public static Packing of(KnownTeam known) throws IOException {
        if (!Files.exists(known.packingFile())) {
            return USUAL;
        }
        Fields fields = Fields.of(Kind.PACKING, DurableFiles.read(known.packingFile()));
        int grace = fields.u32(1);
        fields.check(grace > 0);
        return fields.end(new Packing(grace));
    }

    /** While a team has fewer entries and objects than this, each is a file of its own. */
    public long plainFiles() {
        return 2L * grace;
    }

    /** So many entries outside the archives make an administrator collect. */
    public long collectAt() {
        return 3L * grace;
    }

    /** So many make any reader pack the profile's copies. It is more, so that a collection comes first. */
    long packSeenAt() {
        return 4L * grace;
    }

    public static boolean fitsInParcel(Map<Id, byte[]> objects) {
        return objects.values().stream().mapToLong(object -> object.length).sum() <= MAX_PARCEL_BYTES;
    }
}
