package org.cloister.crypto.fuzz;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Forgeries;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.jvm.JvmEngine;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Preamble;

/**
 * Records without their lengths, signatures and ids, which a mutation would only break. A fuzzer changes the outline, and
 * {@link #fill} works those out again, as a hostile signer would.
 *
 * <p>An outline is the records' bytes, with marks where a record or a field opens or closes, and for an earlier record's id.
 */
public final class Outline {
    private static final byte MARK = (byte) 0xf5;
    private static final byte RECORD = '[';
    private static final byte FIELD = '(';
    private static final byte END = ')';
    private static final byte ID = '#';

    private static final int SIGNERS = 4;
    private static final int MAX_DEPTH = 16;
    private static final int FIRST_UNSIGNED = 128;
    private static final int SIGNATURE_BYTES = 64;
    private static final int PARENT_COUNT_AT = Preamble.BYTES + Id.BYTES + Long.BYTES;

    /** The engine of {@link #key}. */
    public static final Engine ENGINE = new JvmEngine();

    private static final List<Key> KEYS = IntStream.range(0, SIGNERS)
            .mapToObj(number -> ENGINE.importKey(secret(number)))
            .toList();
    private static final List<Id> SIGNING_KEYS =
            KEYS.stream().map(key -> Id.of(ENGINE.publicKeys(key).signingKey())).toList();

    private Outline() {}

    /** One of the four keys with which {@link #fill} signs a record that names it as its signer. */
    public static Key key(int number) {
        return KEYS.get(number);
    }

    /** That key's bytes, for another engine. */
    public static byte[] secret(int number) {
        return Id.hash(new byte[] {(byte) number}).bytes();
    }

    public static Id signingKey(int number) {
        return SIGNING_KEYS.get(number);
    }

    public static byte[] of(byte[] record) {
        return of(List.of(record), Map.of());
    }

    /**
     * The outline of up to 256 records, each after those whose ids it holds.
     *
     * @param replaced 32 bytes to put for others wherever they stand, such as a {@link #signingKey} for a real signer's
     */
    public static byte[] of(List<byte[]> records, Map<Id, Id> replaced) {
        Writer writer = new Writer(replaced);
        for (byte[] record : records) {
            writer.record(record);
            writer.numbers.putIfAbsent(Id.hash(record), writer.count++);
        }
        return writer.out.toByteArray();
    }

    /** Any bytes are an outline, of one record at least. */
    public static List<byte[]> fill(byte[] outline) {
        Filler filler = new Filler(ByteBuffer.wrap(outline));
        do {
            filler.records.add(filler.content(0));
            filler.ids.add(Id.hash(filler.records.getLast()));
        } while (filler.in.hasRemaining());
        return filler.records;
    }

    /** The first record of an outline. */
    public static byte[] record(byte[] outline) {
        return new Filler(ByteBuffer.wrap(outline)).content(0);
    }

    private static boolean isSigned(byte[] record) {
        return Byte.toUnsignedInt(record[Forgeries.KIND_AT]) < FIRST_UNSIGNED;
    }

    private static int signerAt(byte[] record) {
        return PARENT_COUNT_AT + Short.BYTES + ByteBuffer.wrap(record).getChar(PARENT_COUNT_AT) * Id.BYTES;
    }

    private static final class Writer {
        final ByteArrayOutputStream out = new ByteArrayOutputStream();
        final Map<Id, Integer> numbers = new HashMap<>();
        final Map<Id, Id> replaced;
        int count;

        Writer(Map<Id, Id> replaced) {
            this.replaced = replaced;
        }

        void record(byte[] record) {
            out.writeBytes(new byte[] {MARK, RECORD, record[Forgeries.VERSION_AT], record[Forgeries.KIND_AT]});
            int fieldsAt = isSigned(record) ? signerAt(record) + Envelope.SIGNER_BYTES : Preamble.BYTES;
            plain(Arrays.copyOfRange(record, Preamble.BYTES, fieldsAt));
            ByteBuffer in = ByteBuffer.wrap(record, 0, record.length - (isSigned(record) ? SIGNATURE_BYTES : 0));
            for (in.position(fieldsAt); in.hasRemaining(); ) {
                out.writeBytes(new byte[] {MARK, FIELD, in.get()});
                byte[] value = new byte[in.getInt()];
                in.get(value);
                plain(value);
                out.writeBytes(new byte[] {MARK, END});
            }
            out.writeBytes(new byte[] {MARK, END});
        }

        /** A record at the end of a value, as in a tree's leaf, is outlined too. */
        private void plain(byte[] bytes) {
            for (int at = 0; at < bytes.length; ) {
                byte[] next = Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + Id.BYTES));
                Id id = next.length == Id.BYTES ? Id.of(next) : null;
                if (Preamble.of(next).map(Preamble::length).orElse(0L) == bytes.length - at) {
                    record(Arrays.copyOfRange(bytes, at, bytes.length));
                    return;
                } else if (numbers.containsKey(id)) {
                    out.writeBytes(new byte[] {MARK, ID, numbers.get(id).byteValue()});
                    at += Id.BYTES;
                } else if (id != null && replaced.containsKey(id)) {
                    escape(replaced.get(id).bytes());
                    at += Id.BYTES;
                } else {
                    escape(bytes[at++]);
                }
            }
        }

        private void escape(byte... bytes) {
            for (byte each : bytes) {
                out.writeBytes(each == MARK ? new byte[] {MARK, MARK} : new byte[] {each});
            }
        }
    }

    private record Filler(ByteBuffer in, List<byte[]> records, List<Id> ids) {
        Filler(ByteBuffer in) {
            this(in, new ArrayList<>(), new ArrayList<>());
        }

        /** Up to the mark that closes it. At the top, the end of a record does too. */
        byte[] content(int depth) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            while (in.hasRemaining() && depth < MAX_DEPTH) {
                byte next = in.get();
                byte mark = next == MARK ? next() : MARK;
                switch (mark) {
                    case RECORD -> out.writeBytes(record(next(), next(), content(depth + 1)));
                    case FIELD -> out.writeBytes(field(next(), content(depth + 1)));
                    case ID -> out.writeBytes(id(Byte.toUnsignedInt(next())));
                    case END -> {}
                    default -> out.write(next);
                }
                if (mark == END || (mark == RECORD && depth == 0)) {
                    break;
                }
            }
            return out.toByteArray();
        }

        private byte next() {
            return in.hasRemaining() ? in.get() : 0;
        }

        private byte[] id(int number) {
            return ids.isEmpty()
                    ? new byte[Id.BYTES]
                    : ids.get(number % ids.size()).bytes();
        }

        private static byte[] field(byte tag, byte[] value) {
            return ByteBuffer.allocate(1 + Integer.BYTES + value.length)
                    .put(tag)
                    .putInt(value.length)
                    .put(value)
                    .array();
        }

        private static byte[] record(byte version, byte kind, byte[] content) {
            int signedBytes = Preamble.BYTES + content.length;
            byte[] record = new byte[signedBytes + (Byte.toUnsignedInt(kind) < FIRST_UNSIGNED ? SIGNATURE_BYTES : 0)];
            ByteBuffer out = new Preamble(version, kind, record.length)
                    .writeTo(ByteBuffer.wrap(record))
                    .put(content);
            Envelope.parse(record)
                    .map(envelope -> SIGNING_KEYS.indexOf(Id.of(envelope.allegedSigner())))
                    .filter(signer -> signer >= 0)
                    .ifPresent(signer -> out.put(ENGINE.sign(key(signer), Arrays.copyOf(record, signedBytes))));
            return record;
        }
    }
}
