package org.cloister.team.internal.format;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.jspecify.annotations.Nullable;

/**
 * The auditor's consent to these very changes. It is one command's, and each change can be used without the others.
 *
 * @param seen the log entry that a separate auditor went by
 */
public record Approval(
        SignedRecord record,
        Instant time,
        List<Change> changes,
        @Nullable Id seen) {
    /** One that is used at once, or that removes nobody. */
    public static Approval sign(Id team, List<Change> changes, Instant time, Engine engine, Key auditorKey) {
        return sign(team, changes, null, time, engine, auditorKey);
    }

    public static Approval sign(
            Id team, List<Change> changes, @Nullable Id seen, Instant time, Engine engine, Key auditorKey) {
        Draft draft = new Draft(Kind.APPROVAL)
                .time(1, time)
                .all(2, changes.stream().map(Change::bytes).toList())
                .id(3, seen);
        return new Approval(draft.sign(team, engine, auditorKey), time, changes, seen);
    }

    /** Empty unless this team's auditor signed the bytes for this team. */
    public static Optional<Approval> read(Charter charter, byte[] bytes) throws CloisterException {
        Optional<SignedRecord> record = Envelope.parse(bytes)
                .flatMap(envelope ->
                        envelope.verify(charter.team(), charter.auditorKey().bytes()));
        if (record.isEmpty()) {
            return Optional.empty();
        }
        Fields fields = record.get().fields(Kind.APPROVAL);
        return Optional.of(fields.end(new Approval(
                record.get(),
                fields.time(1),
                fields.all(2, tag -> Change.read(fields.bytes(tag))),
                fields.has(3) ? fields.id(3) : null)));
    }

    public Id id() {
        return record.id();
    }
}
