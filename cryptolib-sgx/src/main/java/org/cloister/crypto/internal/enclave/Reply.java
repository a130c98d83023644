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
            int length = rest.remaining() < Integer.BYTES ? -1 : rest.getInt();
            if (length < 0 || length > rest.remaining()) {
                throw new EnclaveFailure("the enclave's reply is malformed; restore the enclave's file from a backup");
            }
            byte[] value = new byte[length];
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
