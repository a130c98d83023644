package org.cloister.team.internal.format;

import java.time.Instant;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.jspecify.annotations.Nullable;

/**
 * What one command changed, and the roots of the team's whole state after it. An empty tree has no root.
 *
 * @param epochs the group epochs that it started
 */
public record LogEntry(
        SignedRecord record,
        Instant time,
        String administrator,
        @Nullable Id groups,
        @Nullable Id people,
        List<Change> changes,
        List<Id> approvals,
        List<Id> epochs,
        @Nullable Id attributeEpoch,
        @Nullable Id holders) {

    public static LogEntry read(SignedRecord record) throws CloisterException {
        Fields fields = record.fields(Kind.LOG_ENTRY);
        return fields.end(new LogEntry(
                record,
                fields.time(1),
                fields.text(2),
                fields.has(3) ? fields.id(3) : null,
                fields.has(4) ? fields.id(4) : null,
                fields.all(5, tag -> Change.read(fields.bytes(tag))),
                fields.all(6, fields::id),
                fields.all(7, fields::id),
                fields.has(8) ? fields.id(8) : null,
                fields.has(9) ? fields.id(9) : null));
    }
}
