package org.cloister.team.internal.model;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.record.Id;
import org.jspecify.annotations.Nullable;

/** The public key of a team's auditor. A charter names it for good, so its text has a checksum. */
public final class AuditorKey {
    private static final String PREFIX = "CAK1";
    private static final int KEY_BYTES = 32;
    private static final int DIGITS = 64;

    private final byte[] key;

    /** From an Ed25519 public key. */
    public AuditorKey(byte[] key) {
        if (key.length != KEY_BYTES) {
            throw new IllegalArgumentException("an auditor key has " + KEY_BYTES + " bytes");
        }
        this.key = key.clone();
    }

    /** Forgives what a {@link Code} does, line breaks too. No message repeats the text: it may be a misplaced secret. */
    public static AuditorKey parse(String typed) throws CloisterException {
        String text = Crockford.digitsIn(typed, PREFIX.length() + DIGITS)
                .filter(digits -> digits.startsWith(PREFIX))
                .orElseThrow(() -> CloisterException.invalidInput("That is not an auditor's key, which is " + PREFIX
                        + " and 16 groups of four letters and digits. The auditor gets theirs from"
                        + " `cloister team auditor-key`."));
        AuditorKey key = new AuditorKey(Arrays.copyOf(Crockford.decode(text.substring(PREFIX.length())), KEY_BYTES));
        if (!key.digits().equals(text)) {
            throw CloisterException.invalidInput(
                    "The auditor's key is mistyped: its checksum fails. Ask the auditor to send it again.");
        }
        return key;
    }

    public byte[] bytes() {
        return key.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AuditorKey that && Arrays.equals(key, that.key);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(key);
    }

    @Override
    public String toString() {
        return Crockford.inGroupsOf(PREFIX.length(), digits());
    }

    private String digits() {
        byte[] checksum = Id.hash(Context.of("auditor-key-text", key)).bytes();
        byte[] both =
                ByteBuffer.allocate(KEY_BYTES + Id.BYTES).put(key).put(checksum).array();
        return PREFIX + Crockford.encode(both, DIGITS);
    }
}
