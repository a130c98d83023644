package org.cloister.team.internal.format;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.crypto.internal.scheme.Broadcast;

/**
 * Orders distinct identities by position. A million objects would be slow to sort, and to collect, so it keeps bytes,
 * in heaps by the position's first byte. Positions are hashes, so each heap is small enough for the processor's cache.
 */
public final class RosterBuilder {
    private static final int HEAPS = 256;
    private static final int USUAL_ENTRY_BYTES = 2 * Id.BYTES;

    private final List<Heap> heaps;
    private int size;

    /** With room for about so many, which spares the heaps their growing. */
    public RosterBuilder(int expected) {
        heaps = Stream.generate(() -> new Heap(expected / HEAPS * USUAL_ENTRY_BYTES))
                .limit(HEAPS)
                .toList();
    }

    public void add(Id position, Identity identity) {
        byte[] key = position.bytes();
        heaps.get(Byte.toUnsignedInt(key[0])).add(key, identity.bytes());
        size++;
    }

    /** Stores the pages that the roster needs, if any. */
    public Roster build(Authority.Storage storage) throws IOException {
        List<Id> pages = new ArrayList<>();
        ByteArrayOutputStream list = new ByteArrayOutputStream();
        int listed = 0;
        for (Heap heap : heaps) {
            for (int entry : heap.order()) {
                heap.writeIdentity(entry, list);
                listed++;
                if (size > Roster.MAX_INLINE && (listed % Broadcast.MAX_MEMBERS == 0 || listed == size)) {
                    byte[] page = page(list);
                    storage.store(page);
                    pages.add(Id.hash(page));
                    list.reset();
                }
            }
        }
        return new Roster(size, Identity.decode(Fields.of(Kind.ROSTER, page(list)), list.toByteArray()), pages);
    }

    private static byte[] page(ByteArrayOutputStream list) {
        return new Draft(Kind.ROSTER).bytes(1, list.toByteArray()).unsigned();
    }

    /** Entries of a position and an identity, end to end. An entry is known by its offset. */
    private static final class Heap {
        private ByteBuffer entries;
        private int count;

        Heap(int capacity) {
            entries = ByteBuffer.allocate(capacity);
        }

        void add(byte[] position, byte[] identity) {
            int needed = position.length + identity.length;
            if (entries.remaining() < needed) {
                entries = ByteBuffer.allocate(2 * entries.capacity() + needed).put(entries.flip());
            }
            entries.put(position).put(identity);
            count++;
        }

        /** Sorts plain numbers made of the positions' next 31 bits, then the few entries that those leave tied. */
        int[] order() {
            long[] keys = new long[count];
            for (int i = 0, entry = 0; i < count; i++, entry += Id.BYTES + identityLength(entry)) {
                keys[i] = ((long) (entries.getInt(entry + 1) >>> 1) << Integer.SIZE) | entry;
            }
            Arrays.sort(keys);
            int[] order = new int[count];
            for (int i = 0; i < count; i++) {
                int entry = (int) keys[i];
                int place = i;
                for (; place > 0 && precedes(entry, order[place - 1]); place--) {
                    order[place] = order[place - 1];
                }
                order[place] = entry;
            }
            return order;
        }

        void writeIdentity(int entry, ByteArrayOutputStream out) {
            out.write(entries.array(), entry + Id.BYTES, identityLength(entry));
        }

        private int identityLength(int entry) {
            return Identity.lengthAt(entries, entry + Id.BYTES);
        }

        private boolean precedes(int one, int other) {
            byte[] bytes = entries.array();
            return Arrays.compareUnsigned(bytes, one, one + Id.BYTES, bytes, other, other + Id.BYTES) < 0;
        }
    }
}
