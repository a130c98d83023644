package org.cloister.vault.internal.profile;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.format.Charter;
import org.cloister.vault.internal.password.PasswordBox;

/**
 * A backup of a team's keys. Its password box binds all the rest, which is not to be trusted until that has opened.
 *
 * @param entry the newest in the log when it was made
 * @param auditorKey wrapped under the box's key, or empty
 * @param authority encrypted under the box's key, or empty
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record BackupFile(Instant time, Charter charter, Id entry, byte[] auditorKey, byte[] authority, byte[] box) {
    /** More than any backup has, so that a wrong file is not read whole. */
    private static final int MAX_BYTES = 64 * 1024;

    public static BackupFile read(Path file) throws IOException {
        byte[] record = new byte[0];
        if (Files.isRegularFile(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                record = in.readNBytes(MAX_BYTES);
            }
        }
        if (!Kind.BACKUP.isClaimedBy(record)) {
            throw CloisterException.invalidInput(file
                    + (Files.exists(file) ? " is not a backup of a team." : " does not exist.") + " Check the path.");
        }
        try {
            Fields fields = Fields.of(Kind.BACKUP, record);
            return fields.end(new BackupFile(
                    fields.time(1),
                    Charter.read(fields.bytes(2)),
                    fields.id(3),
                    fields.bytes(4),
                    fields.bytes(5),
                    fields.bytes(6, PasswordBox.BYTES)));
        } catch (CloisterException e) {
            throw e.reason() == CloisterException.Reason.DAMAGED
                    ? CloisterException.damaged("The backup " + file + " is damaged. Use another copy of it.")
                    : e;
        }
    }

    public BackupFile withBox(byte[] sealed) {
        return new BackupFile(time, charter, entry, auditorKey, authority, sealed);
    }

    /** The purpose of its password box. */
    public byte[] purpose() {
        return Context.of("backup", contents().unsigned()).bytes();
    }

    public BackupNote note() {
        return new BackupNote(time, auditorKey.length > 0, authority.length > 0);
    }

    public byte[] bytes() {
        return contents().bytes(6, box).unsigned();
    }

    private Draft contents() {
        return new Draft(Kind.BACKUP)
                .time(1, time)
                .bytes(2, charter.record().bytes())
                .id(3, entry)
                .bytes(4, auditorKey)
                .bytes(5, authority);
    }
}
