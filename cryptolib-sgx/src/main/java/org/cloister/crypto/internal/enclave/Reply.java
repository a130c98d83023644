package org.cloister.crypto.internal.enclave;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a general call returned. A refusal has no values. */
record Reply(int status, List<byte[]> values) {
    /** @param result what {@link Natives#call} returned for this buffer */
    static Reply parse(int result, byte[] buffer) {
        if (result < 0) {
            return new Reply(-result, List.of());
        }
        List<byte[]> values = new ArrayList<>();
        for (ByteBuffer rest = ByteBuffer.wrap(buffer, 0, result); rest.hasRemaining(); ) {
            byte[] value = new byte[rest.getInt()];
            rest.get(value);
            values.add(value);
        }
        return new Reply(Status.OK, values);
    }

    /** The first value of a call that had no reason to be refused. */
    byte[] value() {
        if (status != Status.OK) {
            throw Status.unexpected(status);
        }
        return values.getFirst();
    }

    /** The first value of a call that opens stored input, which may be anything. */
    Optional<byte[]> opened() {
        return status == Status.NOT_AUTHENTIC || status == Status.MALFORMED ? Optional.empty() : Optional.of(value());
    }
}
