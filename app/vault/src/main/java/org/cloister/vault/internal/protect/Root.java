package org.cloister.vault.internal.protect;

import com.google.common.collect.Maps;
import java.nio.ByteBuffer;
import java.util.Map;

/**
 * One state of the whole vault.
 *
 * @param tick the least value of the TPM's counter that this state accounts for, or 0 if no TPM is named
 * @param recent lines that take the place of the tree's, so that most changes write this one file and no node
 */
record Root(Clock clock, long tick, MultisetHash tree, Map<Name, Line> recent) {
    byte[] bytes() {
        return Codec.encode(out -> {
            clock.write(out);
            out.writeLong(tick);
            out.write(tree.bytes());
            Codec.writeList(out, recent.values(), Line::bytes);
        });
    }

    static Root read(ByteBuffer in) {
        return new Root(
                Clock.read(in),
                in.getLong(),
                MultisetHash.read(in),
                Maps.uniqueIndex(Codec.readList(in, Line::read), Line::name));
    }
}
