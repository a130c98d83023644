package org.cloister.team.internal.format;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.Authority;
import org.cloister.crypto.Broadcast;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Orders distinct identities by position. A million objects would be slow to sort, and to collect, so it keeps bytes,
 * in heaps by the position's first byte. Positions are hashes, so each heap is small enough for the processor's cache.
 */
public final class RosterBuilder {
    private static final int MAX_INLINE = 64;

    /** Each holds entries of a position and an identity. */
    private final @Nullable ByteArrayOutputStream[] heaps = new ByteArrayOutputStream[256];

    private int size;

    public void add(Id position, Identity identity) {
        byte[] key = position.bytes();
        int index = Byte.toUnsignedInt(key[0]);
        ByteArrayOutputStream heap = heaps[index];
        if (heap == null) {
            heap = new ByteArrayOutputStream();
            heaps[index] = heap;
        }
        heap.writeBytes(key);
        heap.writeBytes(identity.bytes());
        size++;
    }

    /** Stores the pages that the roster needs, if any. */
    public Roster build(Authority.Storage storage) throws IOException {
        List<Id> pages = new ArrayList<>();
        ByteArrayOutputStream list = new ByteArrayOutputStream();
        int listed = 0;
        for (ByteArrayOutputStream heap : heaps) {
            for (byte[] entry : sorted(heap)) {
                list.write(entry, Id.BYTES, entry.length - Id.BYTES);
                listed++;
                if (size > MAX_INLINE && (listed % Broadcast.MAX_MEMBERS == 0 || listed == size)) {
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

    private static List<byte[]> sorted(@Nullable ByteArrayOutputStream heap) {
        if (heap == null) {
            return List.of();
        }
        List<byte[]> entries = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(heap.toByteArray()); in.hasRemaining(); ) {
            byte[] entry = new byte[Id.BYTES + Identity.lengthAt(in, in.position() + Id.BYTES)];
            in.get(entry);
            entries.add(entry);
        }
        entries.sort(Arrays::compareUnsigned);
        return entries;
    }
}
