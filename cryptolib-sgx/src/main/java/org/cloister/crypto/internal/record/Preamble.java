package org.cloister.crypto.internal.record;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.cloister.crypto.CloisterException;

/** The ten bytes that start every record, of any version. */
public record Preamble(int version, int kind, long length) {
    /** The size of the largest record. */
    public static final int MAX_LENGTH = 2 * 1024 * 1024;

    public static final int BYTES = 10;

    public static final int VERSION = 1;

    private static final int MAGIC = 0x434c5354; // "CLST"

    /** What the bytes claim, or empty if they do not start as a record does. */
    public static Optional<Preamble> of(byte[] record) {
        ByteBuffer in = ByteBuffer.wrap(record);
        if (record.length < BYTES || in.getInt() != MAGIC) {
            return Optional.empty();
        }
        return Optional.of(new Preamble(
                Byte.toUnsignedInt(in.get()), Byte.toUnsignedInt(in.get()), Integer.toUnsignedLong(in.getInt())));
    }

    /** Whether the bytes are too few for a preamble, and could be the start of one. */
    public static boolean isCutShort(byte[] start) {
        byte[] magic = ByteBuffer.allocate(Integer.BYTES).putInt(MAGIC).array();
        int shared = Math.min(start.length, magic.length);
        return start.length < BYTES && Arrays.equals(start, 0, shared, magic, 0, shared);
    }

    /** Words for a record that claims a newer version. In storage anyone can claim that. */
    public static Optional<CloisterException> refusalOfNewer(byte[] record) {
        return of(record).filter(preamble -> preamble.version > VERSION).map(Preamble::newer);
    }

    static Optional<Preamble> ofWhole(byte[] record) {
        return of(record).filter(preamble -> preamble.length == record.length && record.length <= MAX_LENGTH);
    }

    /** Puts this preamble at the buffer's position. */
    public ByteBuffer writeTo(ByteBuffer out) {
        return out.putInt(MAGIC).put((byte) version).put((byte) kind).putInt((int) length);
    }

    /** Call only on a record that is already trusted: anyone can claim a newer version. */
    void require(Kind expected) throws CloisterException {
        if (version > VERSION) {
            throw newer("format version " + version);
        }
        if (version != VERSION || kind != expected.code()) {
            throw Fields.malformed(expected);
        }
    }

    CloisterException newer() {
        return newer(version > VERSION ? "format version " + version : "a record of kind " + kind);
    }

    private static CloisterException newer(String what) {
        return CloisterException.unsupported("A newer Cloister has written " + what
                + " here, and this one reads format version " + VERSION + ". Update Cloister.");
    }
}
