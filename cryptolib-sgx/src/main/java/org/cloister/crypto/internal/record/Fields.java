package org.cloister.crypto.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.PublicKeys;

/**
 * Reads a record's fields. Ask for them in order of their tags and finish with {@link #end}: a field that is missing,
 * misplaced, misshapen or left over makes the record damaged.
 */
public final class Fields {
    /** Reads one field, for {@link #all}. */
    public interface Reader<T> {
        T read(int tag) throws CloisterException;
    }

    static final int FIELD_HEADER_BYTES = 5;

    /** The end of the year 9999: later times cannot be printed as dates. */
    private static final long LAST_SECOND = 253_402_300_799L;

    private final Kind kind;
    private final ByteBuffer rest;

    Fields(Kind kind, ByteBuffer rest) {
        this.kind = kind;
        this.rest = rest;
    }

    /** The fields of an unsigned record, which the caller has reason to trust. */
    public static Fields of(Kind kind, byte[] record) throws CloisterException {
        Preamble.ofWhole(record).orElseThrow(() -> malformed(kind)).require(kind);
        return new Fields(kind, ByteBuffer.wrap(record).position(Preamble.BYTES));
    }

    public boolean has(int tag) {
        return rest.hasRemaining() && rest.get(rest.position()) == tag;
    }

    public byte[] bytes(int tag) throws CloisterException {
        check(has(tag) && rest.remaining() >= FIELD_HEADER_BYTES);
        rest.get();
        int length = rest.getInt();
        check(length >= 0 && length <= rest.remaining());
        byte[] value = new byte[length];
        rest.get(value);
        return value;
    }

    public byte[] bytes(int tag, int length) throws CloisterException {
        byte[] value = bytes(tag);
        check(value.length == length);
        return value;
    }

    public <T> List<T> all(int tag, Reader<T> reader) throws CloisterException {
        List<T> values = new ArrayList<>();
        while (has(tag)) {
            values.add(reader.read(tag));
        }
        return List.copyOf(values);
    }

    public boolean flag(int tag) throws CloisterException {
        if (!has(tag)) {
            return false;
        }
        bytes(tag, 0);
        return true;
    }

    public int u8(int tag) throws CloisterException {
        return Byte.toUnsignedInt(bytes(tag, 1)[0]);
    }

    public int u32(int tag) throws CloisterException {
        int value = ByteBuffer.wrap(bytes(tag, Integer.BYTES)).getInt();
        check(value >= 0);
        return value;
    }

    public Instant time(int tag) throws CloisterException {
        long seconds = ByteBuffer.wrap(bytes(tag, Long.BYTES)).getLong();
        check(seconds >= 0 && seconds <= LAST_SECOND);
        return Instant.ofEpochSecond(seconds);
    }

    public Id id(int tag) throws CloisterException {
        return Id.of(bytes(tag, Id.BYTES));
    }

    public PublicKeys publicKeys(int tag) throws CloisterException {
        return new PublicKeys(bytes(tag, PublicKeys.BYTES));
    }

    public String text(int tag) throws CloisterException {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes(tag))).toString();
        } catch (CharacterCodingException e) {
            throw malformed(kind);
        }
    }

    /** Refuses the record unless something that its kind demands holds. */
    public void check(boolean wellFormed) throws CloisterException {
        if (!wellFormed) {
            throw malformed(kind);
        }
    }

    /** Returns what was read, if no field is left. */
    public <T> T end(T result) throws CloisterException {
        check(!rest.hasRemaining());
        return result;
    }

    public static CloisterException malformed(Kind kind) {
        return CloisterException.damaged("A stored " + kind + " record is damaged. Restore it from a backup.");
    }
}
