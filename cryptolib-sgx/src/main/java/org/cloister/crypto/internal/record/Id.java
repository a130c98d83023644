package org.cloister.crypto.internal.record;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import org.cloister.crypto.Context;
import org.jspecify.annotations.Nullable;

/** 32 public bytes that name something: mostly a SHA-256. Ids sort as unsigned numbers and print as hexadecimal. */
public final class Id implements Comparable<Id> {
    public static final int BYTES = 32;

    /** Looking one up costs as much as a short hash, and a large group takes millions. */
    private static final ThreadLocal<MessageDigest> SHA_256 = ThreadLocal.withInitial(Id::newDigest);

    private final byte[] bytes;

    private Id(byte[] bytes) {
        if (bytes.length != BYTES) {
            throw new IllegalArgumentException("an id is " + BYTES + " bytes, not " + bytes.length);
        }
        this.bytes = bytes;
    }

    public static Id of(byte[] bytes) {
        return new Id(bytes.clone());
    }

    /** Takes the next 32 bytes of the buffer. */
    public static Id read(ByteBuffer in) {
        byte[] bytes = new byte[BYTES];
        in.get(bytes);
        return new Id(bytes);
    }

    public static Id parse(String hex) {
        return new Id(HexFormat.of().parseHex(hex));
    }

    public static Id random() {
        byte[] bytes = new byte[BYTES];
        new SecureRandom().nextBytes(bytes);
        return new Id(bytes);
    }

    public static Id hash(byte[] data) {
        return hash(data, 0, data.length);
    }

    public static Id hash(byte[] data, int offset, int length) {
        MessageDigest digest = SHA_256.get();
        digest.update(data, offset, length);
        return new Id(digest.digest());
    }

    public static Id hash(Context context) {
        return hash(context.bytes());
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    @Override
    public int compareTo(Id other) {
        return Arrays.compareUnsigned(bytes, other.bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Id id && Arrays.equals(bytes, id.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(bytes);
    }

    private static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }
}
