package org.cloister.team.internal.format;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;

/** A group's partitions, each a range of positions, with the group key wrapped for each. */
public record Manifest(List<Slot> slots) {
    private static final int NONCE_BYTES = 16;
    private static final int SLOT_BYTES = Long.BYTES + Short.BYTES + Id.BYTES + NONCE_BYTES + Engine.WRAPPED_BYTES;

    /** One partition's place in the manifest. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Slot(long start, int size, Id partition, byte[] wrappedGroupKey) {
        public Optional<Key> unwrapGroupKey(Engine engine, Key partitionKey, Id team, Id epoch) {
            Context context = Context.of("group-key-slot", team.bytes(), epoch.bytes(), partition.bytes());
            return engine.unwrap(partitionKey, context, wrappedGroupKey);
        }
    }

    public static Manifest read(byte[] record) throws CloisterException {
        Fields fields = Fields.of(Kind.MANIFEST, record);
        ByteBuffer in = ByteBuffer.wrap(fields.bytes(1));
        fields.check(in.remaining() % SLOT_BYTES == 0);
        List<Slot> slots = new ArrayList<>();
        while (in.hasRemaining()) {
            Slot slot = new Slot(
                    in.getLong(), Short.toUnsignedInt(in.getShort()), Id.read(in), new byte[Engine.WRAPPED_BYTES]);
            in.position(in.position() + NONCE_BYTES).get(slot.wrappedGroupKey());
            slots.add(slot);
        }
        // A partition that was named again and again would make gigabytes of a small group.
        fields.check(slots.stream().map(Slot::partition).distinct().count() == slots.size());
        return fields.end(new Manifest(slots));
    }

    /** The only partition that could hold someone at this position; none in an empty group. */
    public Optional<Slot> slotFor(Id position) {
        long prefix = ByteBuffer.wrap(position.bytes()).getLong();
        int low = 0;
        int high = slots.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Long.compareUnsigned(slots.get(middle).start(), prefix) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low == 0 ? Optional.empty() : Optional.of(slots.get(low - 1));
    }
}
