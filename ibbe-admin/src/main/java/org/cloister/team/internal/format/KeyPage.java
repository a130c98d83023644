package org.cloister.team.internal.format;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.jspecify.annotations.Nullable;

/** Sealed attribute keys, in a run for each of some holders. */
public record KeyPage(List<Run> runs) {
    /** An epoch's id, and the first byte of the terms. */
    private static final int LABEL_BYTES = Id.BYTES + 1;

    /**
     * Some of the keys that are sealed to one recipient.
     *
     * @param earlier the page with the run before it
     */
    public record Run(PublicKeys recipient, @Nullable Id earlier, List<byte[]> keys) {
        private static Run read(byte[] record) throws CloisterException {
            Fields fields = Fields.of(Kind.KEY_RUN, record);
            Run run = new Run(fields.publicKeys(1), fields.has(2) ? fields.id(2) : null, fields.all(3, fields::bytes));
            fields.check(run.keys.stream().allMatch(key -> key.length > LABEL_BYTES));
            return fields.end(run);
        }

        /** The sealed key for these of the holder's terms in an epoch, if this run has it. */
        public Optional<byte[]> find(Id epoch, Terms terms) {
            byte[] label = ByteBuffer.allocate(LABEL_BYTES)
                    .put(epoch.bytes())
                    .put(terms.bytes()[0])
                    .array();
            return keys.stream()
                    .filter(key -> Arrays.equals(key, 0, LABEL_BYTES, label, 0, LABEL_BYTES))
                    .map(key -> Arrays.copyOfRange(key, LABEL_BYTES, key.length))
                    .findFirst();
        }
    }

    public static KeyPage read(byte[] record) throws CloisterException {
        Fields fields = Fields.of(Kind.KEY_PAGE, record);
        return fields.end(new KeyPage(fields.all(1, tag -> Run.read(fields.bytes(tag)))));
    }

    /** Refuses a page that has none: ask only of one that the holder's record or a run of theirs names. */
    public Run runOf(Holder holder) throws CloisterException {
        return runs.stream()
                .filter(run -> run.recipient().equals(holder.recipient()))
                .findFirst()
                .orElseThrow(() -> Fields.malformed(Kind.KEY_PAGE));
    }

    public List<Id> earlierPages() {
        return runs.stream().flatMap(run -> Stream.ofNullable(run.earlier())).toList();
    }
}
