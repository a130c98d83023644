package org.cloister.crypto.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.jspecify.annotations.Nullable;

/** A record being written. Add its fields in order of their tags. */
public final class Draft {
    private final Kind kind;
    private final ByteArrayOutputStream fields = new ByteArrayOutputStream();
    private long height;
    private List<Id> parents = List.of();

    public Draft(Kind kind) {
        this.kind = kind;
    }

    public Draft bytes(int tag, byte[] value) {
        fields.writeBytes(ByteBuffer.allocate(Fields.FIELD_HEADER_BYTES)
                .put((byte) tag)
                .putInt(value.length)
                .array());
        fields.writeBytes(value);
        return this;
    }

    public Draft all(int tag, List<byte[]> values) {
        values.forEach(value -> bytes(tag, value));
        return this;
    }

    public Draft flag(int tag, boolean set) {
        return set ? bytes(tag, new byte[0]) : this;
    }

    public Draft u8(int tag, int value) {
        return bytes(tag, new byte[] {(byte) value});
    }

    public Draft u32(int tag, int value) {
        return bytes(tag, ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
    }

    public Draft time(int tag, Instant time) {
        return bytes(
                tag,
                ByteBuffer.allocate(Long.BYTES).putLong(time.getEpochSecond()).array());
    }

    /** Leaves the field out if there is no id. */
    public Draft id(int tag, @Nullable Id id) {
        return id == null ? this : bytes(tag, id.bytes());
    }

    /** Leaves the field out if there is no text. */
    public Draft text(int tag, @Nullable String text) {
        return text == null ? this : bytes(tag, text.getBytes(UTF_8));
    }

    /** Names a signed record's parents, and leaves its height at zero. */
    public Draft parents(List<Id> ids) {
        parents = List.copyOf(ids);
        return this;
    }

    /** Makes a signed record the next link of a chain: one higher than its highest parent. */
    public Draft after(List<SignedRecord> heads) {
        height = heads.stream()
                .mapToLong(head -> Math.min(head.height(), Long.MAX_VALUE - 1) + 1)
                .max()
                .orElse(0);
        return parents(heads.stream().map(SignedRecord::id).toList());
    }

    public byte[] unsigned() {
        byte[] record = new byte[Preamble.BYTES + fields.size()];
        start(record).put(fields.toByteArray());
        return record;
    }

    public SignedRecord sign(Id scope, Engine engine, Key key) {
        byte[] signer = engine.publicKeys(key).signingKey();
        byte[] record = new byte[Envelope.MIN_BYTES + parents.size() * Id.BYTES + fields.size()];
        ByteBuffer out = start(record);
        out.put(scope.bytes()).putLong(height).putShort((short) parents.size());
        parents.forEach(parent -> out.put(parent.bytes()));
        out.put(signer).put(fields.toByteArray());
        out.put(engine.sign(key, Arrays.copyOf(record, out.position())));
        return Envelope.parse(record)
                .flatMap(envelope -> envelope.verify(scope, signer))
                .orElseThrow(() -> new IllegalStateException("a new " + kind + " record does not verify"));
    }

    private ByteBuffer start(byte[] record) {
        int length = record.length;
        if (length > Preamble.MAX_LENGTH) {
            throw new IllegalStateException("a " + kind + " record of " + length + " bytes is too large");
        }
        return new Preamble(Preamble.VERSION, kind.code(), length).writeTo(ByteBuffer.wrap(record));
    }
}
