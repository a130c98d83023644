package org.cloister.team.internal.model.machine;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.jspecify.annotations.Nullable;

/** The values of some PCRs in the SHA-256 bank: what a machine has measured since it started. */
public final class Pcrs {
    /** On a PC, any program that may use the TPM can reset these two, and then extend them to whatever it likes. */
    private static final List<Integer> RESETTABLE = List.of(16, 23);

    private final SortedMap<Integer, Id> values;

    private Pcrs(SortedMap<Integer, Id> values) {
        this.values = values;
    }

    /** Empty unless there are 32 bytes for each selected register. */
    public static Optional<Pcrs> of(Selection selection, byte[] values) {
        if (values.length != Integer.bitCount(selection.mask()) * Id.BYTES) {
            return Optional.empty();
        }
        ByteBuffer in = ByteBuffer.wrap(values);
        SortedMap<Integer, Id> read = new TreeMap<>();
        selection.indices().forEachOrdered(index -> read.put(index, Id.read(in)));
        return Optional.of(new Pcrs(read));
    }

    /** Reads one or more {@code INDEX=HEX}. */
    public static Pcrs parse(List<String> typed) throws CloisterException {
        SortedMap<Integer, Id> values = new TreeMap<>();
        for (String each : typed) {
            String[] parts = each.strip().split("=\\s*(0[xX])?", 2);
            if (parts.length < 2 || !parts[1].matches("\\p{XDigit}{64}")) {
                throw CloisterException.invalidInput(
                        "'" + each + "' is not a PCR's value. Write its number, =, and 64 hexadecimal digits.");
            } else if (values.put(Selection.parseIndex(parts[0]), Id.parse(parts[1])) != null) {
                throw CloisterException.invalidInput("PCR " + parts[0] + " is given twice. Give it one value.");
            }
        }
        if (values.isEmpty()) {
            throw CloisterException.invalidInput("No PCR is given. Give the value of at least one.");
        }
        return new Pcrs(values);
    }

    /** Reads what {@link #bytes} wrote. */
    public static Optional<Pcrs> decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        int mask = bytes.length < Integer.BYTES ? 0 : in.getInt();
        byte[] values = new byte[in.remaining()];
        in.get(values);
        return Selection.isMask(mask) ? of(new Selection(mask), values) : Optional.empty();
    }

    public byte[] bytes() {
        byte[] joined = joined();
        return ByteBuffer.allocate(Integer.BYTES + joined.length)
                .putInt(selection().mask())
                .put(joined)
                .array();
    }

    public Selection selection() {
        return new Selection(
                values.keySet().stream().mapToInt(index -> 1 << index).sum());
    }

    /** What a quote holds of them. */
    public byte[] digest() {
        return Id.hash(joined()).bytes();
    }

    /** Whether each of the others is here, with the same value. */
    public boolean includes(Pcrs others) {
        return values.entrySet().containsAll(others.values.entrySet());
    }

    /** Whether any software could show these: each is resettable, or has had nothing measured into it. */
    public boolean proveNothing() {
        return values.entrySet().stream()
                .allMatch(pcr -> RESETTABLE.contains(pcr.getKey())
                        || pcr.getValue().toString().matches("0+|f+"));
    }

    /** Each value in hexadecimal, by its register. */
    public SortedMap<Integer, String> each() {
        SortedMap<Integer, String> each = new TreeMap<>();
        values.forEach((index, value) -> each.put(index, value.toString()));
        return Collections.unmodifiableSortedMap(each);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Pcrs pcrs && values.equals(pcrs.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    private byte[] joined() {
        ByteBuffer joined = ByteBuffer.allocate(values.size() * Id.BYTES);
        values.values().forEach(value -> joined.put(value.bytes()));
        return joined.array();
    }
}
