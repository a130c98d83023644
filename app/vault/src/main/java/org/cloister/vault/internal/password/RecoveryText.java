package org.cloister.vault.internal.password;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.io.BaseEncoding;
import com.google.common.primitives.Bytes;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.record.Id;

/** A recovery key as text; {@code docs/formats/vault.md} gives the format. No message holds any of its input. */
public final class RecoveryText {
    private static final String MAGIC = "CRK";
    private static final String PREFIX = MAGIC + "1";
    private static final int GROUP = 4;
    private static final int MAX_CHARS = 64 * 1024;

    /** Crockford's base 32, and the same digits as Guava writes them. */
    private static final String DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

    private static final String HEX_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUV";

    /** The Latin letters that are no digits, then Cyrillic and Greek capitals, as a scan or a keyboard may give. */
    private static final String LOOK_ALIKES = "OIL|U" + "АВСЕНІКМОРТХУ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";

    private static final String MEANT = "0111V" + "ABCEH1KM0PTXY" + "ABEZH1KMN0PTYX";

    private static final Pattern CRYPTOMATOR_WORDS = Pattern.compile("\\s*+(?:[A-Z]{2,9}+\\b\\s*+){44}");

    /** The checksum fills a key up to a whole number of groups. */
    private record Shape(int keyBytes, int checksumBytes) {
        int digits() {
            return (keyBytes + checksumBytes) * Byte.SIZE / 5;
        }
    }

    private static final List<Shape> SHAPES = List.of(new Shape(32, 8), new Shape(64, 6));

    private RecoveryText() {}

    /** For a key of 32 or 64 bytes. */
    public static String format(byte[] key) {
        Shape shape = SHAPES.stream()
                .filter(one -> one.keyBytes() == key.length)
                .findAny()
                .orElseThrow();
        return String.join("-", Splitter.fixedLength(GROUP).split(PREFIX + encode(key, shape)));
    }

    /** Skips whatever stands before and after the key, and all but letters and digits within it. */
    public static SecretBytes parse(CharSequence text) throws CloisterException {
        if (text.length() > MAX_CHARS) {
            throw CloisterException.invalidInput(
                    "That text is too long to look for a key in. Give the recovery key alone.");
        }
        String folded = Normalizer.normalize(text, Normalizer.Form.NFKD).toUpperCase(Locale.ROOT);
        String digits = CharMatcher.anyOf(DIGITS).retainFrom(translate(folded, LOOK_ALIKES, MEANT));
        Set<String> found = new HashSet<>();
        for (int at = digits.indexOf(PREFIX); at >= 0; at = digits.indexOf(PREFIX, at + 1)) {
            soundKeyAt(digits, at + PREFIX.length()).ifPresent(found::add);
        }
        if (found.size() > 1) {
            throw CloisterException.invalidInput("That holds several recovery keys. Give only this vault's.");
        } else if (found.isEmpty() && CRYPTOMATOR_WORDS.matcher(folded).matches()) {
            throw CloisterException.invalidInput("That looks like Cryptomator's recovery key, which Cloister does not"
                    + " read. Reset the password in Cryptomator; the new one then works here too.");
        } else if (found.isEmpty()) {
            throw whatIsWrong(digits);
        }
        String key = found.iterator().next();
        return decode(
                key,
                SHAPES.stream()
                        .filter(shape -> shape.digits() == key.length())
                        .findAny()
                        .orElseThrow());
    }

    private static Optional<String> soundKeyAt(String digits, int start) {
        for (Shape shape : SHAPES) {
            if (start + shape.digits() <= digits.length()) {
                String candidate = digits.substring(start, start + shape.digits());
                try (SecretBytes key = decode(candidate, shape)) {
                    if (encode(key.expose(), shape).equals(candidate)) {
                        return Optional.of(candidate);
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static CloisterException whatIsWrong(String digits) {
        int at = digits.contains(PREFIX) ? digits.indexOf(PREFIX) : digits.indexOf(MAGIC);
        if (at < 0 || at + PREFIX.length() > digits.length()) {
            return CloisterException.invalidInput("That is not a Cloister recovery key, which starts with " + PREFIX
                    + ". Check that it is the right file, and that the key's start is there.");
        }
        String rest = digits.substring(at + PREFIX.length());
        if (digits.startsWith(PREFIX, at)) {
            return mistyped(rest);
        }
        return soundKeyAt(rest, 0).isPresent()
                ? mistypedIn(1)
                : CloisterException.unsupported("That recovery key does not start with " + PREFIX
                        + ". If it was copied rightly, it needs a newer Cloister.");
    }

    /** Names the group, if one wrong character explains the checksum. */
    private static CloisterException mistyped(String digits) {
        int length = Math.min(digits.length(), SHAPES.getLast().digits());
        for (int at = 0; at < length; at++) {
            for (int digit = 0; digit < DIGITS.length(); digit++) {
                String changed = digits.substring(0, at) + DIGITS.charAt(digit) + digits.substring(at + 1, length);
                if (soundKeyAt(changed, 0).isPresent()) {
                    return mistypedIn(at / GROUP + 2);
                }
            }
        }
        return CloisterException.invalidInput("The recovery key is mistyped or incomplete: its checksum fails. It"
                + " should have 17 or 29 groups of four characters. Compare it with the original.");
    }

    private static CloisterException mistypedIn(int group) {
        return CloisterException.invalidInput("The recovery key is mistyped in group " + group + ", counting " + PREFIX
                + " as the first. Compare it with the original.");
    }

    private static String encode(byte[] key, Shape shape) {
        byte[] checksum = Id.hash(Context.of("recovery-key", key)).bytes();
        try (SecretBytes all = new SecretBytes(Bytes.concat(key, Arrays.copyOf(checksum, shape.checksumBytes())))) {
            return translate(BaseEncoding.base32Hex().encode(all.expose()), HEX_DIGITS, DIGITS);
        }
    }

    private static SecretBytes decode(String digits, Shape shape) {
        try (SecretBytes all =
                new SecretBytes(BaseEncoding.base32Hex().decode(translate(digits, DIGITS, HEX_DIGITS)))) {
            return new SecretBytes(Arrays.copyOf(all.expose(), shape.keyBytes()));
        }
    }

    private static String translate(String text, String from, String to) {
        StringBuilder translated = new StringBuilder(text.length());
        text.chars().forEach(c -> translated.append(from.indexOf(c) < 0 ? (char) c : to.charAt(from.indexOf(c))));
        return translated.toString();
    }
}
