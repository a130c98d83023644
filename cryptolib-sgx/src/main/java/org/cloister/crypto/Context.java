package org.cloister.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What a derivation, wrap or hash is for: a label of its own and the ids that it binds. The encoding is injective, so a
 * result made for one context is of no use in any other.
 */
public final class Context {
    /** By label. A large group makes millions of contexts. */
    private static final Map<String, byte[]> PREFIXES = new ConcurrentHashMap<>();

    private final byte[] encoded;

    private Context(byte[] encoded) {
        this.encoded = encoded;
    }

    /**
     * The label is a constant, used for one purpose only. What varies goes into the parts: labels are cached for good.
     *
     * @throws IllegalArgumentException unless the label is made of lower-case ASCII letters, digits and hyphens
     */
    public static Context of(String label, byte[]... parts) {
        byte[] prefix = PREFIXES.computeIfAbsent(label, Context::prefix);
        int length = prefix.length;
        for (byte[] part : parts) {
            length += Integer.BYTES + part.length;
        }
        ByteBuffer encoded = ByteBuffer.allocate(length).put(prefix);
        for (byte[] part : parts) {
            encoded.putInt(part.length).put(part);
        }
        return new Context(encoded.array());
    }

    public byte[] bytes() {
        return encoded.clone();
    }

    private static byte[] prefix(String label) {
        if (label.isEmpty()
                || !label.chars().allMatch(c -> (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-')) {
            throw new IllegalArgumentException("a label is lower-case letters, digits and hyphens");
        }
        return ("cloister/1/" + label + "\0").getBytes(US_ASCII);
    }
}
