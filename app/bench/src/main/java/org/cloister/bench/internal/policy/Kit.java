package org.cloister.bench.internal.policy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.Terms;

/**
 * What an enrolled device holds: a throwaway epoch, its own secret, and a key sealed to it for each of a plan's terms.
 * The arrays are not copied.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Kit(AttributeEpoch epoch, byte[] secret, Map<Terms, byte[]> keys) {
    static final Context DELIVERY = Context.of("bench-attribute-key");

    /** Words of hexadecimal digits, which {@link #parse} reads. */
    String text() {
        List<byte[]> parts = new ArrayList<>(List.of(epoch.team(), epoch.id(), epoch.publicKey(), secret));
        keys.forEach((terms, key) -> parts.addAll(List.of(terms.bytes(), key)));
        return String.join(" ", parts.stream().map(HexFormat.of()::formatHex).toList());
    }

    static Kit parse(String text) {
        Iterator<byte[]> parts =
                Stream.of(text.split(" ", -1)).map(HexFormat.of()::parseHex).iterator();
        Kit kit = new Kit(new AttributeEpoch(parts.next(), parts.next(), parts.next()), parts.next(), new HashMap<>());
        while (parts.hasNext()) {
            kit.keys.put(Terms.decode(parts.next()).orElseThrow(), parts.next());
        }
        return kit;
    }
}
