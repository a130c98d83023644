package org.cloister.vault.internal.profile;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.team.internal.log.KnownTeam;

/** A profile's memory that a backup of a team's keys exists, and of what it holds. */
public record BackupNote(Instant time, boolean auditorKey, boolean authority) {
    public static Optional<BackupNote> of(KnownTeam known) throws IOException {
        Optional<byte[]> record = DurableFiles.readIfPresent(fileOf(known));
        if (record.isEmpty()) {
            return Optional.empty();
        }
        Fields fields = Fields.of(Kind.BACKUP_NOTE, record.get());
        return Optional.of(fields.end(new BackupNote(fields.time(1), fields.flag(2), fields.flag(3))));
    }

    /** What an earlier backup held stays noted. */
    public void addTo(KnownTeam known) throws IOException {
        BackupNote earlier = of(known).orElse(this);
        DurableFiles.write(
                fileOf(known),
                new Draft(Kind.BACKUP_NOTE)
                        .time(1, time.isAfter(earlier.time) ? time : earlier.time)
                        .flag(2, auditorKey || earlier.auditorKey)
                        .flag(3, authority || earlier.authority)
                        .unsigned());
    }

    private static Path fileOf(KnownTeam known) {
        return known.home().resolve("backup.rec");
    }
}
