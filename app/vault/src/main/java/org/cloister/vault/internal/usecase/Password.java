package org.cloister.vault.internal.usecase;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.text.Normalizer;
import java.util.Arrays;
import org.cloister.vault.internal.password.SecretBytes;

/** A password in NFC, so that it is the same however it was typed. Closing wipes it. */
public final class Password implements AutoCloseable {
    /** Asks for a password only when it turns out to be needed. The caller closes it. */
    public interface Source {
        Password get() throws IOException;
    }

    private final char[] chars;

    /** Takes a copy. The caller wipes its own. */
    public Password(char[] typed) {
        CharBuffer text = CharBuffer.wrap(typed);
        // Normalising goes through a String, which cannot be wiped, so it is done only where it changes something.
        boolean asTyped = text.chars().allMatch(c -> c < 0x80) || Normalizer.isNormalized(text, Normalizer.Form.NFC);
        chars = asTyped
                ? typed.clone()
                : Normalizer.normalize(text, Normalizer.Form.NFC).toCharArray();
    }

    /** One that outlives this. The caller closes it. */
    public Password copy() {
        return new Password(chars);
    }

    int length() {
        return Character.codePointCount(chars, 0, chars.length);
    }

    boolean isSameAs(Password other) {
        return Arrays.equals(chars, other.chars);
    }

    /** The password itself, for a library that wants characters. */
    char[] exposeChars() {
        return chars;
    }

    SecretBytes utf8() {
        ByteBuffer encoded = UTF_8.encode(CharBuffer.wrap(chars));
        byte[] bytes = new byte[encoded.remaining()];
        encoded.get(bytes);
        encoded.clear().put(new byte[encoded.capacity()]);
        return new SecretBytes(bytes);
    }

    @Override
    public void close() {
        Arrays.fill(chars, '\0');
    }
}
