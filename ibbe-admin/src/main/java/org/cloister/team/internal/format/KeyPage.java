package org.cloister.team.internal.format;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Terms;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Some of one holder's sealed keys.
 *
 * @param earlier the page with their keys for the epochs before
 */
public record KeyPage(@Nullable Id earlier, List<byte[]> keys) {
    /** An epoch's id, and the first byte of the terms. */
    private static final int LABEL_BYTES = Id.BYTES + 1;

    public static KeyPage read(byte[] record) throws CloisterException {
        Fields fields = Fields.of(Kind.ATTRIBUTE_KEYS, record);
        KeyPage page = new KeyPage(fields.has(1) ? fields.id(1) : null, fields.all(2, fields::bytes));
        fields.check(page.keys.stream().allMatch(key -> key.length > LABEL_BYTES));
        return fields.end(page);
    }

    /** The sealed key for these of the holder's terms in an epoch, if this page has it. */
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
