package org.cloister.team.internal.model.lists;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.cloister.team.internal.model.Address;

/**
 * Addresses on their way into a list, in a fraction of the memory that they take as objects, so that a list that turns
 * out too long has cost little. Each is kept as its difference from the one before, with which it mostly shares a domain.
 */
final class PackedAddresses {
    /** Blocks are never copied, as one growing array would be. */
    private static final int BLOCK_BYTES = 1 << 16;

    /** Three lengths, and the bytes of the longest address. */
    private static final int MAX_ENTRY_BYTES = 3 + 254;

    private final List<ByteBuffer> blocks = new ArrayList<>();
    private byte[] last = {};
    private int size;

    void add(Address address) {
        byte[] next = address.text().getBytes(UTF_8);
        int shorter = Math.min(last.length, next.length);
        int head = 0;
        while (head < shorter && last[head] == next[head]) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter && last[last.length - 1 - tail] == next[next.length - 1 - tail]) {
            tail++;
        }
        if (blocks.isEmpty() || blocks.getLast().remaining() < MAX_ENTRY_BYTES) {
            blocks.add(ByteBuffer.allocate(BLOCK_BYTES));
        }
        int middle = next.length - head - tail;
        blocks.getLast().put((byte) head).put((byte) middle).put((byte) tail).put(next, head, middle);
        last = next;
        size++;
    }

    /** Repeats count. */
    int size() {
        return size;
    }

    /** In the order in which each was first added. */
    List<Address> distinct() {
        Set<Address> addresses = new LinkedHashSet<>();
        byte[] before = {};
        for (ByteBuffer block : blocks) {
            for (ByteBuffer in = block.duplicate().flip(); in.hasRemaining(); ) {
                int head = Byte.toUnsignedInt(in.get());
                int middle = Byte.toUnsignedInt(in.get());
                int tail = Byte.toUnsignedInt(in.get());
                byte[] next = Arrays.copyOf(before, head + middle + tail);
                in.get(next, head, middle);
                System.arraycopy(before, before.length - tail, next, head + middle, tail);
                addresses.add(new Address(new String(next, UTF_8)));
                before = next;
            }
        }
        return List.copyOf(addresses);
    }
}
